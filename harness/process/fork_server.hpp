// One started program, stopped before main by the agent, which forks the ranks of each run.
#pragma once

#include "agent/run_block.hpp"
#include "process/job.hpp"
#include "process/scratch.hpp"
#include "process/worker_core.hpp"
#include "process/workspace.hpp"

namespace mpirepro {

// Files that take the ranks' standard output and error.
struct OutputFiles {
    explicit OutputFiles(const std::filesystem::path& folder);
    void clear() const;

    std::filesystem::path output_path;
    std::filesystem::path error_path;
    Descriptor output;
    Descriptor error;
};

// Loads the agent into a command that is not the job itself, which lets it enter and execute
// a run's private files.
void preload_agent(Environment& environment);

// The server is of no further use, and its run does not count.
struct Interruption {
    bool wants_input; // or else the workspace knows why
};

class ForkServer {
public:
    // Throws CannotTell if the program does not come under control. This and `send` throw
    // Interruption.
    ForkServer(const Job& job, Workspace& workspace, const OutputFiles& files, Janitor& janitor,
               int worker);
    ~ForkServer();
    ForkServer(const ForkServer&) = delete;
    ForkServer& operator=(const ForkServer&) = delete;

    agent::RunBlock& block() { return *block_; }
    // Returns when the server has carried it out.
    void send(agent::Command command);

    bool input_is_pending() const { return pending_input_.get() >= 0; }

private:
    struct Unmapper {
        void operator()(agent::RunBlock* block) const;
    };

    void open_input(const Job& job);
    bool await_answer(int timeout_ms);
    void await_greeting(const Job& job, const OutputFiles& files);
    void stop();

    Workspace& workspace_;
    WorkerCore core_;
    std::unique_ptr<agent::RunBlock, Unmapper> block_;
    Descriptor channel_;
    Descriptor input_;
    Descriptor pending_input_; // the writing end of a pipe; see open_input
    std::optional<Child> child_;
    bool is_idle_ = false; // it has carried out the last command
    std::optional<Janitor::Guard> guard_;
};

} // namespace mpirepro
