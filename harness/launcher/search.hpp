// One `mpirepro explore` of the job that the launcher was given.
#pragma once

#include "launcher/input_replay.hpp"

namespace mpirepro::launcher {

struct Search {
    bool passed = false;
    // The program exits or crashes with no reordering at all, as a test may well be meant to.
    bool fails_by_itself = false;
    std::optional<int> exit_status; // if that is how it failed
    std::string text;               // for a person
};

class Searcher {
public:
    // Takes its options from the environment.
    Searcher(int ranks, std::vector<std::string> program, InputReplay& input);

    // Throws std::runtime_error if mpirepro refuses the job.
    Search search(std::optional<int> expected_exit);

private:
    std::vector<std::string> options_;
    std::vector<std::string> program_;
    std::filesystem::path out_;
    InputReplay& input_;
};

} // namespace mpirepro::launcher
