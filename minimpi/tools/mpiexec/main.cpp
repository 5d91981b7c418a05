// mpiexec.minimpi. It is two processes, so that when either is killed the other ends the job,
// ranks behind wrapper scripts included: the one that the user started, and the supervisor.
#include "tools/mpiexec/library_choice.hpp"
#include "tools/mpiexec/supervisor.hpp"

#include <cstdio>
#include <fcntl.h>
#include <string>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace minimpi::launcher {
namespace {

// Otherwise a pipe could get the number of a closed standard stream.
void open_standard_streams() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(descriptor, F_GETFD) < 0)
            checked(open("/dev/null", O_RDWR), "open /dev/null");
}

sigset_t find_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    for (const int signal : {SIGINT, SIGHUP, SIGQUIT}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&signals, signal);
    }
    return signals;
}

int await_supervisor(pid_t supervisor, const sigset_t& signals) {
    int wait_status = 0;
    int stop_signal = 0;
    while (waitpid(supervisor, &wait_status, WNOHANG) == 0) {
        const int signal = sigwaitinfo(&signals, nullptr);
        if (signal > 0 && signal != SIGCHLD && signal != SIGPIPE) {
            stop_signal = signal;
            kill(supervisor, signal);
        }
    }
    if (WIFSIGNALED(wait_status)) {
        kill_descendants();
        throw LaunchError(128 + WTERMSIG(wait_status),
                          "the job's supervisor was killed by signal " +
                              std::to_string(WTERMSIG(wait_status)));
    }
    // A shell leaves its loop on Ctrl-C only if the command died of the signal.
    if (stop_signal == SIGINT) {
        raise(SIGINT);
        sigprocmask(SIG_UNBLOCK, &signals, nullptr);
    }
    return WEXITSTATUS(wait_status);
}

int launch(const CommandLine& line) {
    open_standard_streams();
    make_ranks_load_minimpi(line.programs);
    Inheritance inheritance{};
    getrlimit(RLIMIT_NOFILE, &inheritance.descriptor_limit);
    const rlim_t descriptors_max = inheritance.descriptor_limit.rlim_max;
    const rlimit raised{descriptors_max, descriptors_max};
    setrlimit(RLIMIT_NOFILE, &raised);

    const sigset_t stop_signals = find_stop_signals();
    sigset_t blocked = stop_signals;
    sigaddset(&blocked, SIGCHLD);
    sigaddset(&blocked, SIGPIPE);
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &blocked, &inheritance.blocked_signals);

    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t supervisor = fork_dependent(SIGTERM);
    return supervisor == 0 ? supervise(line, inheritance, stop_signals)
                           : await_supervisor(supervisor, blocked);
}

} // namespace
} // namespace minimpi::launcher

int main(int argc, char** argv) {
    using namespace minimpi::launcher;
    try {
        const CommandLine line = parse_command_line({argv + 1, argv + argc});
        if (line.action == CommandLine::Action::run)
            return launch(line);
        const bool help = line.action == CommandLine::Action::help;
        std::fputs(help ? usage : "mpiexec.minimpi " MINIMPI_VERSION "\n", stdout);
        return 0;
    } catch (const LaunchError& error) {
        std::fprintf(stderr, "%s%s\n", message_prefix, error.what());
        return error.status;
    }
}
