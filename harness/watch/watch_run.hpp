// Runs any command once, follows its whole process tree, and says how it failed.
#pragma once

#include "process/run.hpp"
#include "report/signature.hpp"

#include <filesystem>

namespace mpirepro {

class RepeatedInput;

struct WatchOptions {
    std::vector<std::string> command;
    std::filesystem::path directory; // empty for ours
    double timeout_seconds = 300;
    bool trace = true;              // if not, only the output and the exit status are read
    RepeatedInput* input = nullptr; // null for none
};

// Threads that stood at the same place at a timeout.
struct StackGroup {
    std::vector<int> ranks; // sorted; empty for processes that are no ranks
    std::string program;
    std::string activity; // "waiting", "moving", ...
    Stack stack;
    bool is_odd = false; // one rank, while most are elsewhere
};

struct WatchedRun {
    // `unknown`: it timed out and was not seen to be stuck, was killed, or exited with status 125.
    Verdict verdict = Verdict::pass;
    std::string reason;  // for `unknown`
    int exit_status = 0; // the command's own; 128 + signal
    bool timed_out = false;
    bool was_killed = false;
    std::vector<Signature> failures; // the first real one first; empty unless the verdict is `fail`
    std::string output;              // a bounded head and tail of stdout and stderr
    std::vector<StackGroup> standing; // at a timeout
    std::string stacks_missing;       // why, if tracing was asked for and refused
    int left_running = 0;             // processes that outlived the command, and were ended
};

// Prints nothing, and leaves no process. Throws std::runtime_error if the command cannot start.
WatchedRun watch_once(const WatchOptions& options);

// The rule that groups failures. It is blind to ranks, pids, addresses and line numbers, so it
// holds across commits. A stack or message that only one of the two has is not compared.
bool same_signature(const Signature& one, const Signature& other);

} // namespace mpirepro
