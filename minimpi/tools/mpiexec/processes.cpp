// fork, exec and kill.
#include "tools/mpiexec/processes.hpp"

#include "control/job.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <string>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace minimpi::launcher {
namespace {

// As in the shell.
constexpr int not_found_status = 127;
constexpr int not_runnable_status = 126;

// Returns only if exec fails.
void become_rank(const Program& program, int rank, const Inheritance& inheritance) {
    if (rank != 0)
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    setenv(job::rank_variable, std::to_string(rank).c_str(), 1);
    // Under Yama, ranks may copy from each other's memory only if they trust a common ancestor.
    prctl(PR_SET_PTRACER, getppid());
    setrlimit(RLIMIT_NOFILE, &inheritance.descriptor_limit);
    sigprocmask(SIG_SETMASK, &inheritance.blocked_signals, nullptr);
    execvp(program.arguments[0], program.arguments.data());
    // Other launchers also look in the working folder, and scripts rely on that. One unreadable
    // folder in PATH turns ENOENT into EACCES.
    if (errno == ENOENT || (errno == EACCES && access(program.arguments[0], F_OK) == 0))
        execv(program.arguments[0], program.arguments.data());
}

// Returns whether there were any. waitpid tells our children from all other processes.
bool kill_children() {
    DIR* const processes = opendir("/proc");
    if (processes == nullptr)
        return false;
    std::vector<pid_t> killed;
    bool found = false;
    while (const dirent* entry = readdir(processes)) {
        const auto pid = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
        const pid_t reaped = pid > 0 ? waitpid(pid, nullptr, WNOHANG) : -1;
        if (reaped == 0 && kill(pid, SIGKILL) == 0)
            killed.push_back(pid);
        found |= reaped > 0;
    }
    closedir(processes);
    for (const pid_t pid : killed)
        waitpid(pid, nullptr, 0);
    return found || !killed.empty();
}

} // namespace

int checked(int result, const char* action) {
    if (result < 0)
        throw LaunchError(1, std::string("cannot ") + action + ": " + std::strerror(errno));
    return result;
}

Pipe::Pipe() {
    int ends[2];
    checked(pipe2(ends, O_CLOEXEC), "make a pipe (each rank takes two descriptors)");
    read_end = ends[0];
    write_end = ends[1];
}

pid_t fork_dependent(int death_signal) {
    const pid_t parent = getpid();
    const pid_t child = checked(fork(), "start a process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, death_signal);
        if (getppid() != parent)
            _exit(EXIT_FAILURE);
    }
    return child;
}

RankProcess start_rank(const Program& program, int rank, const Inheritance& inheritance) {
    const Pipe output, errors, exec_result;
    const pid_t pid = fork_dependent(SIGKILL);
    if (pid == 0) {
        dup2(output.write_end, STDOUT_FILENO);
        dup2(errors.write_end, STDERR_FILENO);
        become_rank(program, rank, inheritance);
        const int error = errno;
        [[maybe_unused]] const auto written = write(exec_result.write_end, &error, sizeof error);
        _exit(not_found_status);
    }
    for (const Pipe& pipe : {output, errors, exec_result})
        close(pipe.write_end);
    int error = 0;
    if (read(exec_result.read_end, &error, sizeof error) > 0)
        throw LaunchError(error == ENOENT ? not_found_status : not_runnable_status,
                          std::string("cannot run '") + program.arguments[0] +
                              "': " + std::strerror(error));
    close(exec_result.read_end);
    for (const Pipe& pipe : {output, errors})
        fcntl(pipe.read_end, F_SETFL, O_NONBLOCK);
    return {pid, output.read_end, errors.read_end};
}

// The children of each process that dies become ours, and go in the next pass.
void kill_descendants() {
    while (waitpid(-1, nullptr, WNOHANG) >= 0 && kill_children()) {
    }
}

} // namespace minimpi::launcher
