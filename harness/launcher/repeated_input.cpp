// Gives our standard input to several commands, one after the other, each from its beginning.
#include "launcher/repeated_input.hpp"

#include "base/descriptor.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>

namespace mpirepro::launcher {
namespace {

constexpr int look_for_exit_ms = 10;

off_t place_in_input() {
    if (fcntl(STDIN_FILENO, F_GETFD) < 0)
        checked(open("/dev/null", O_RDONLY), "open /dev/null");
    return lseek(STDIN_FILENO, 0, SEEK_CUR);
}

} // namespace

RepeatedInput::RepeatedInput() : start_(place_in_input()) {}

int RepeatedInput::run(Launch launch) {
    launch.prepare = [] { return prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 ? 0 : errno; };
    if (start_ >= 0)
        checked(lseek(STDIN_FILENO, start_, SEEK_SET), "rewind standard input");
    else if (isatty(STDIN_FILENO) == 0)
        return run_behind_pipe(launch);
    return Child(launch).wait();
}

// The input is not read to its end first: a CI system may leave it open for ever.
int RepeatedInput::run_behind_pipe(Launch& launch) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
    const Descriptor outlet(ends[0]); // stays open here, so that no write raises SIGPIPE
    Descriptor inlet(ends[1]);
    checked(fcntl(inlet.get(), F_SETFL, O_NONBLOCK), "set up a pipe");
    launch.input = outlet.get();
    Child child(launch);
    for (std::size_t sent = 0; !(has_ended_ && sent == seen_.size()) && !child.wait_for(0);) {
        const bool has_all = sent == seen_.size();
        pollfd next = has_all ? pollfd{STDIN_FILENO, POLLIN, 0} : pollfd{inlet.get(), POLLOUT, 0};
        if (poll(&next, 1, look_for_exit_ms) <= 0)
            continue;
        if (has_all)
            read_more();
        else
            sent += static_cast<std::size_t>(checked(
                write(inlet.get(), &seen_[sent], seen_.size() - sent), "pass on standard input"));
    }
    inlet = Descriptor();
    return child.wait();
}

void RepeatedInput::read_more() {
    std::array<char, 1U << 16U> piece{};
    const ssize_t count =
        checked(read(STDIN_FILENO, piece.data(), piece.size()), "read standard input");
    seen_.append(piece.data(), static_cast<std::size_t>(count));
    has_ended_ = count == 0;
}

} // namespace mpirepro::launcher
