// Gives the misuses of a run their source lines, and tells the agent which the user allows.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

class MisuseReader {
public:
    // For each new fork server, since its addresses are new too.
    void start(agent::RunBlock& block, const std::vector<Allowance>& allowed);

    // The agent knows addresses, not lines. If the run ended at a misuse on an allowed line, this
    // permits that address from now on, and returns true: run it again.
    bool permit_allowed_line(agent::RunBlock& block);

    // Completes the result's failures, and adds its warnings.
    void read(const agent::RunBlock& block, RunResult& result);

private:
    void look_up_calls(const agent::RunBlock& block);
    Misuse misuse_from(const agent::Misuse& record);

    std::vector<Allowance> allowed_;
    std::map<std::uint64_t, Stack> frames_; // by return address
};

} // namespace mpirepro
