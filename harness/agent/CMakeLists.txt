# The agent is forked with every rank, so it brings in no library but libc. It has no exception
# tables either: the program's exceptions and thread cancellations pass through its frames.
file(GLOB_RECURSE agent_sources CONFIGURE_DEPENDS *.cpp)
add_library(mpirepro_agent SHARED ${agent_sources} ../strategy/strategy.cpp)
target_include_directories(mpirepro_agent PRIVATE .. "${PROJECT_SOURCE_DIR}/minimpi")
target_compile_options(mpirepro_agent PRIVATE
  -O2 -g -fno-exceptions -fno-rtti -fno-threadsafe-statics -U_FORTIFY_SOURCE)
# Interposed functions are named through decltype, which drops glibc's attributes.
target_compile_options(mpirepro_agent PRIVATE -Wno-ignored-attributes)
target_link_options(mpirepro_agent PRIVATE
  -static-libgcc LINKER:--exclude-libs,ALL,--as-needed,-z,now,-z,defs)
target_link_libraries(mpirepro_agent PRIVATE -l:libatomic.a)
set_target_properties(mpirepro_agent PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ${MPIREPRO_UNITY} UNITY_BUILD_BATCH_SIZE 0)
