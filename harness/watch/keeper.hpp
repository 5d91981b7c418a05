// A process between the harness and a command, which keeps the command's whole tree together.
//
// Orphans of the tree become the keeper's children, so none escapes. The keeper ends when the tree
// is empty. When its socket from the harness closes, for whatever reason, it kills the tree.
#pragma once

#include "base/descriptor.hpp"
#include "process/child.hpp"

#include <csignal>

namespace mpirepro {

class Keeper {
public:
    // The one signal that the keeper does not block. It does nothing but wake the keeper's tracer.
    static constexpr int doorbell = SIGURG;

    Keeper();
    ~Keeper();
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;

    // Returns once the command runs, for which another thread must call `admit` meanwhile.
    void start(Launch launch);
    // Gives the keeper's pid to `attach`, and then lets it start the command.
    void admit(const std::function<void(pid_t)>& attach);

    pid_t id() const { return child_->id(); }

    // When this is readable, `read_news` does not block.
    int news_descriptor() const { return ours_.get(); }
    void read_news();
    const std::optional<int>& command_status() const { return command_status_; } // waitpid's
    bool tree_is_empty() const { return tree_is_empty_; }

    // Returns when the tree has gone.
    void kill_tree();

private:
    Descriptor ours_;
    Descriptor theirs_;
    std::optional<Child> child_;
    std::optional<int> command_status_;
    bool tree_is_empty_ = false;
};

} // namespace mpirepro
