// For LD_AUDIT: makes the loader pass over a libmpi_abi in a program's RPATH, so that
// LD_LIBRARY_PATH decides. It uses no library, for the loader would map a second copy of each.
#include "control/job.hpp"

#include <link.h>

namespace {

bool names_mpi_library(const char* path) {
    const char* name = path;
    for (; *path != '\0'; ++path)
        name = *path == '/' ? path + 1 : name;
    const char* wanted = minimpi::job::library_name;
    for (; *name == *wanted && *name != '\0'; ++name)
        ++wanted;
    return *name == *wanted;
}

} // namespace

extern "C" unsigned la_version(unsigned version) {
    return version;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the loader's signature
extern "C" char* la_objsearch(const char* name, uintptr_t* /*cookie*/, unsigned flag) {
    return flag == LA_SER_RUNPATH && names_mpi_library(name) ? nullptr : const_cast<char*>(name);
}
