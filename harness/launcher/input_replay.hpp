// Gives our standard input to several commands, one after the other, each from its beginning.
#pragma once

#include "process/child.hpp"
#include "watch/streams.hpp"

namespace mpirepro::launcher {

class InputReplay {
public:
    InputReplay();

    // Gives waitpid's status. The command does not outlive this process.
    int run(Launch launch);

private:
    int run_behind_pipe(Launch& launch);

    off_t start_; // negative unless the input can be rewound
    RepeatedInput piped_;
};

} // namespace mpirepro::launcher
