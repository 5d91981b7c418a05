// The fork server. It takes over the program before its constructors and main, and for each run
// lets forked copies go on from there as the ranks.
#include "agent/descriptors.hpp"
#include "agent/job.hpp"
#include "agent/modules.hpp"
#include "agent/mpi_hooks.hpp"
#include "agent/ranks.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

// The file names of Open MPI, MPICH and their relatives.
constexpr std::array other_mpi_libraries{"libmpi.so", "libmpich.so", "libmpi_intel", "libmpi_gnu",
                                         "libmpi_ibm"};

constexpr std::array<std::string_view, 5> launchers{"mpiexec", "mpirun", "orterun", "prterun",
                                                    "srun"};

int channel = -1;

void answer() {
    const char done = 0;
    if (write(channel, &done, 1) != 1)
        _exit(1);
}

template <typename... Arguments>
[[noreturn]] void refuse(const char* reason, Arguments... arguments) {
    std::snprintf(block->reason.characters.data(), block->reason.characters.size(), reason,
                  arguments...);
    answer();
    _exit(1);
}

const char* find_other_mpi() {
    for (const char* name : other_mpi_libraries)
        if (const char* path = find_module(name))
            return path;
    return nullptr;
}

// They may carry a suffix, as mpiexec.mpich does.
bool is_launcher(std::string_view program) {
    program.remove_prefix(program.rfind('/') + 1);
    program.remove_suffix(program.size() - std::min(program.find('.'), program.size()));
    return std::ranges::count(launchers, program) > 0;
}

void open_channel(const char* descriptors) {
    char* rest = nullptr;
    channel = static_cast<int>(std::strtol(descriptors, &rest, 10));
    const auto file = static_cast<int>(std::strtol(rest, nullptr, 10));
    void* memory = mmap(nullptr, sizeof(RunBlock), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) {
        std::perror(
            errno == ENOMEM
                ? "mpirepro: cannot map the scheduler's memory"
                : "mpirepro: whatever started this program closed the harness's descriptors");
        _exit(1);
    }
    block = static_cast<RunBlock*>(memory);
    close(file);
    unsetenv(channel_variable);
}

// Returns in a rank.
void serve(const void* stack_base) {
    // As on a terminal, so that a crash loses no finished line.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    prepare_ranks();
    answer();
    for (Command command{}; read(channel, &command, 1) == 1; answer()) {
        if (command == Command::run) {
            if (start_ranks(stack_base, channel))
                return;
            await_end_of_run();
        }
        if (command == Command::reap)
            reap_ranks();
        else if (!block->plan.inspect)
            put_ranks_away();
    }
    _exit(0);
}

// An RPATH beats our LD_LIBRARY_PATH. The filter that undoes this makes every fork dearer, so only
// a program that has loaded the wrong library gets it. Returns if that cannot help.
void restart_without_rpath(char** arguments) {
    std::array<char, PATH_MAX> program{};
    if (std::getenv("LD_AUDIT") != nullptr || realpath("/proc/self/exe", program.data()) == nullptr)
        return;
    setenv("LD_AUDIT", minimpi::job::rpath_filter_name, 1);
    execv(program.data(), arguments);
}

// This library's dynamic initialisers would run after this, in each rank: it must have none.
// In a process without MPI, such as a wrapper script's shell, the agent stays out of the way.
[[gnu::constructor]] void take_over(int /*count*/, char** arguments) {
    const char* descriptors = std::getenv(channel_variable);
    if (descriptors == nullptr)
        return;
    list_modules();
    const char* other_mpi = find_other_mpi();
    const char* library = find_module("libmpi_abi.so");
    if (other_mpi == nullptr && library == nullptr && !is_launcher(arguments[0]))
        return;
    const auto attach = reinterpret_cast<minimpi::control::Attach>(
        dlsym(RTLD_DEFAULT, minimpi::control::attach_symbol));
    if (attach == nullptr && other_mpi == nullptr && library != nullptr)
        restart_without_rpath(arguments);

    open_channel(descriptors);
    if (other_mpi != nullptr)
        refuse("%s loads another MPI, %s. Build it, and every library of its that calls MPI, with "
               "mpicc.minimpi",
               arguments[0], other_mpi);
    if (is_launcher(arguments[0]) || std::getenv(minimpi::job::rank_variable) != nullptr)
        refuse("the command uses an MPI launcher (%s). Leave that out: mpirepro starts the ranks "
               "itself",
               arguments[0]);
    if (attach == nullptr || !attach(&mpi_hooks))
        refuse("%s loads %s, which is not this version of minimpi. Link it with mpicc.minimpi, or "
               "without an RPATH",
               arguments[0], library);
    if (!note_descriptors())
        refuse("a wrapper pipes more than %zu MiB into %s. Give it a file instead",
               input_bytes_max >> 20U, arguments[0]);
    // Every frame of the main thread lies below its arguments.
    serve(static_cast<const void*>(arguments));
}

} // namespace
} // namespace mpirepro::agent
