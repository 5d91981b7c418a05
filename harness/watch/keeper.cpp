// The keeper is a fork of the harness that never calls exec. It sends two numbers: its own pid,
// and later the command's status.
#include "watch/keeper.hpp"

#include "base/streams.hpp"
#include "watch/procfs.hpp"

#include <array>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace mpirepro {
namespace {

void send_number(int socket, int number) {
    send(socket, &number, sizeof number, MSG_NOSIGNAL);
}

std::optional<int> receive_number(int socket) {
    int number = 0;
    return TEMP_FAILURE_RETRY(recv(socket, &number, sizeof number, MSG_WAITALL)) == sizeof number
               ? std::optional(number)
               : std::nullopt;
}

[[noreturn]] void keep_tree(pid_t command, int socket) {
    dup2(socket, 0);
    close_range(1, ~0U, 0);
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    std::array<pollfd, 2> sources{
        {{signalfd(-1, &child_ended, SFD_NONBLOCK), POLLIN}, {0, POLLIN}}};
    for (bool is_killing = false;;) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG | __WALL)) != 0;) {
            if (ended < 0)
                _exit(0);
            if (ended == command)
                send_number(0, status);
        }
        // Again and again, because a process may fork between the listing and its death.
        if (is_killing)
            for (const pid_t process : procfs::descendants_of(getpid()))
                kill(process, SIGKILL);
        poll(sources.data(), is_killing ? 1 : 2, is_killing ? 100 : -1);
        is_killing = is_killing || sources[1].revents != 0;
        for (signalfd_siginfo ignored{}; read(sources[0].fd, &ignored, sizeof ignored) > 0;) {
        }
    }
}

// Returns only in the process that is to become the command.
int split_off_keeper(int socket, int harness_socket) {
    close(harness_socket);
    sigset_t blocked;
    sigset_t original;
    sigfillset(&blocked);
    sigdelset(&blocked, Keeper::doorbell);
    sigprocmask(SIG_SETMASK, &blocked, &original);
    std::signal(SIGCHLD, SIG_DFL);
    // Under its own name and session, it outlives what is aimed at the harness's.
    if (setsid() < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || prctl(PR_SET_NAME, "keeper") != 0)
        return errno;
    send_number(socket, getpid());
    if (!receive_number(socket))
        return ECANCELED;
    const pid_t command = fork();
    if (command > 0)
        keep_tree(command, socket);
    sigprocmask(SIG_SETMASK, &original, nullptr);
    return command < 0 || setsid() < 0 ? errno : 0;
}

} // namespace

Keeper::Keeper() {
    std::tie(ours_, theirs_) = open_socket_pair(SOCK_STREAM);
}

Keeper::~Keeper() {
    kill_tree();
    if (child_)
        child_->wait();
}

void Keeper::start(Launch launch) {
    const Descriptor theirs = std::move(theirs_);
    launch.inherited.push_back(theirs.get());
    launch.prepare = [&] {
        const int error = split_off_keeper(theirs.get(), ours_.get());
        close(theirs.get());
        return error;
    };
    child_.emplace(launch);
}

void Keeper::admit(const std::function<void(pid_t)>& attach) {
    if (const std::optional<int> keeper = receive_number(ours_.get())) {
        attach(*keeper);
        send_number(ours_.get(), 0);
    }
}

void Keeper::read_news() {
    if (const std::optional<int> status = receive_number(ours_.get()))
        command_status_ = status;
    else
        tree_is_empty_ = true;
}

void Keeper::kill_tree() {
    shutdown(ours_.get(), SHUT_WR);
    while (child_ && !tree_is_empty_)
        read_news();
}

} // namespace mpirepro
