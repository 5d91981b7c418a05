// Programs that the compiler wrappers build and the launcher runs.
#include "catch.hpp"
#include "shell.hpp"

using minimpi::testing::Shell;

namespace {

void check_succeeds(const std::string& script) {
    const auto result = Shell().run("set -ex\n" + script);
    INFO(result.output);
    CHECK(result.status == 0);
}

// Copies the tools to $PWD/$prefix, and puts links to them first on the PATH.
const std::string relocate = R"(
    mkdir -p "$prefix/bin" "$prefix/lib" links
    cp -R "$BUILD/include" "$prefix"
    cp -R "$BUILD"/lib/libmpi_abi.* "$BUILD"/lib/libminimpi_* "$BUILD/lib/pkgconfig" "$prefix/lib"
    cp "$BUILD"/bin/*.minimpi "$prefix/bin"
    ln -s "$PWD/$prefix"/bin/* links
    PATH=$PWD/links:$PATH
    cp "$TESTS/subjects/ending.c" .
)";

} // namespace

TEST_CASE("the launcher tells how an MPI job ended") {
    const Shell shell;
    REQUIRE(shell.run(R"(mpicc.minimpi "$TESTS/subjects/ending.c" -o ending)").status == 0);
    const auto check_ending = [&](const std::string& program, int status, const char* message) {
        const auto result = shell.run("mpiexec.minimpi -n 3 " + program);
        CAPTURE(program, result.output);
        CHECK(result.status == status);
        CHECK(result.says(message));
    };
    CHECK(shell.run("mpiexec.minimpi -n 3 ending; echo $?").output == "0\n");
    CHECK(shell.run("mkdir denied; touch denied/ending; PATH=denied:$PATH mpiexec.minimpi ending")
              .status == 0);
    check_ending("./ending abort 42", 42, "rank 1 aborted the job with code 42");
    check_ending("./ending abort 256", 1, "rank 1 aborted the job with code 256");
    check_ending("./ending leave", 1, "rank 1 exited with status 0 without calling MPI_Finalize");
    check_ending("./ending status", 9, "rank 1 exited with status 9\n");
    check_ending("./ending : true", 1, "rank 3 exited without calling MPI_Init");
    check_ending("minimpi-info", 0, "Ranks:         3\n");
}

TEST_CASE("the wrappers work from an awkward path, and show a command that works too") {
    check_succeeds("prefix='a b,$c'" + relocate + R"sh(
        mpicc.minimpi -c ending.c -o 'an object.o'
        mpicxx.minimpi 'an object.o' -o direct
        eval "$(MINIMPI_CC='env cc' mpicc.minimpi -show ending.c -o shown)"
        for program in direct shown; do
            readelf -d $program | grep RUNPATH | grep -F "/$prefix/lib]"
            readelf -S $program | grep debug_line
            ./$program
        done
        test "$(MINIMPI_CXX=echo mpicxx.minimpi -v)" = -v
    )sh");
}

TEST_CASE("CMake and pkg-config find minimpi") {
    check_succeeds("prefix='a b'" + relocate + R"sh(
        printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(user C)' \
            'find_package(MPI 5.0 REQUIRED)' 'add_executable(ending ending.c)' \
            'target_link_libraries(ending MPI::MPI_C)' >CMakeLists.txt
        "$CMAKE" -B build -DMPI_EXECUTABLE_SUFFIX=.minimpi
        "$CMAKE" --build build
        eval "cc ending.c $(PKG_CONFIG_PATH="$PWD/$prefix/lib/pkgconfig" pkg-config --cflags --libs minimpi)"
        for program in build/ending ./a.out; do
            ldd $program | grep "/$prefix/lib/.*libmpi_abi"
            $program
        done
    )sh");
}

TEST_CASE("a program that was linked with another library of the ABI gets minimpi") {
    check_succeeds("prefix='a b'" + relocate + R"sh(
        mkdir other
        cc -shared -fPIC "$TESTS/subjects/other_library.c" -o other/libmpi_abi.so.1
        cc -I"$prefix/include" -c ending.c
        for tags in enable disable; do
            cc ending.o -L"$prefix/lib" -lmpi_abi -Wl,-rpath,"$PWD/other",--$tags-new-dtags -o $tags
            ./$tags || test $? = 99
            ldd $tags | grep /other/
            mpiexec.minimpi -n 2 $tags
            LD_LIBRARY_PATH=other mpiexec.minimpi -n 2 ./$tags
        done
        cp "$prefix/lib/libmpi_abi.so.1" other
        LD_LIBRARY_PATH=other mpiexec.minimpi ldd enable | grep '=> other/'
    )sh");
}

TEST_CASE("every promised function is real, and every other one of the standard links") {
    check_succeeds(R"sh(
        export LC_ALL=C
        nm -D --defined-only "$BUILD/lib/libmpi_abi.so" >symbols
        names() { sed -n "s/.* $1MPI_/MPI_/p" symbols | sort; }
        grep -v '^#' "$TESTS/supported_functions.txt" | sort >promised
        printf '%s\n' '#define MINIMPI_FUNCTION(r, name, p) MPI_##name' '#include <mpi/functions.h>' |
            cc -E -P -I"$BUILD/include" - | grep -o 'MPI_[A-Za-z0-9_]*' | sort >standard
        for form in '' P; do
            test -z "$(names "T $form" | comm -13 - promised)"
            names "[TW] $form" | diff standard -
            names "W $form" | grep -x MPI_File_open
        done
    )sh");
}

TEST_CASE("a function that minimpi lacks fails by name, on its communicator") {
    const Shell shell;
    const auto result = shell.run(R"(mpicc.minimpi "$TESTS/subjects/unsupported.c" && ./a.out)");
    CHECK(result.status == 55);
    CHECK(result.says("MPI_File_open: minimpi does not support this function"));
    CHECK(shell.run("./a.out with-error-codes").status == 0);
}

TEST_CASE("an instrumented program calls the hooks, and runs without the sanitizer's runtime") {
    check_succeeds(R"sh(
        mpicxx.minimpi --instrument -O1 -flto -w "$TESTS/subjects/atomics.cpp" -latomic -o atomics
        nm -u atomics | grep __tsan_atomic64_fetch_add
        test -z "$(ldd atomics | grep libtsan)"
        ./atomics
    )sh");
}

TEST_CASE("a scheduler can make collectives synchronise, and gets its board back clear") {
    check_succeeds(R"(
        mpicxx.minimpi -std=c++20 -I"$TESTS/.." "$TESTS/subjects/synchronising.cpp" -o subject
        ./subject
    )");
}
