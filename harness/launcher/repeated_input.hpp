// Gives our standard input to several commands, one after the other, each from its beginning.
#pragma once

#include "process/child.hpp"

namespace mpirepro::launcher {

class RepeatedInput {
public:
    RepeatedInput();

    // Gives waitpid's status. The command does not outlive this process.
    int run(Launch launch);

private:
    int run_behind_pipe(Launch& launch);
    void read_more();

    off_t start_; // negative unless the input can be rewound
    std::string seen_;
    bool has_ended_ = false;
};

} // namespace mpirepro::launcher
