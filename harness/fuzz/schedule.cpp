// libFuzzer target: any bytes as a schedule file. scripts/fuzz builds and runs it.
#include "schedule/schedule.hpp"

#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const int file = memfd_create("schedule", 0);
    if (ftruncate(file, 0) != 0 || pwrite(file, bytes, size, 0) != static_cast<ssize_t>(size))
        std::abort();
    try {
        mpirepro::load_schedule("/proc/self/fd/" + std::to_string(file));
    } catch (const std::runtime_error&) {
        return 0; // a refusal is the right answer to most inputs
    }
    return 0;
}
