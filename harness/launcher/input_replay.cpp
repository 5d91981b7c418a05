// Gives our standard input to several commands, one after the other, each from its beginning.
#include "launcher/input_replay.hpp"

namespace mpirepro::launcher {
namespace {

constexpr int look_for_exit_ms = 10;

} // namespace

InputReplay::InputReplay() : start_(lseek(STDIN_FILENO, 0, SEEK_CUR)) {}

int InputReplay::run(Launch launch) {
    launch.ends_with_us = true;
    if (start_ >= 0)
        checked(lseek(STDIN_FILENO, start_, SEEK_SET), "rewind standard input");
    else if (isatty(STDIN_FILENO) == 0)
        return run_behind_pipe(launch);
    return Child(launch).wait();
}

int InputReplay::run_behind_pipe(Launch& launch) {
    InputPipe pipe(&piped_);
    launch.input = pipe.command_end();
    Child child(launch);
    for (pollfd next = pipe.awaited(); next.fd >= 0 && !child.wait_for(0); next = pipe.awaited())
        if (poll(&next, 1, look_for_exit_ms) > 0)
            pipe.advance();
    return child.wait();
}

} // namespace mpirepro::launcher
