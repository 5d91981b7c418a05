// A checkout of our own, in which commits are built and tested.
#pragma once

#include "bisect/git.hpp"
#include "process/janitor.hpp"

namespace mpirepro {

// It is a clone that borrows the repository's objects. `git worktree` would write to the user's
// .git.
class Worktree {
public:
    // Creates the checkout in `folder`, or goes on with one that was left between two builds.
    Worktree(const Repository& repository, const std::filesystem::path& folder);

    // Untracked files stay, so builds are incremental. Returns what went wrong, or nothing.
    std::optional<std::string> build(const std::string& hash, const std::string& command);

    // Copies those of the paths that the user's checkout has and this one lacks: a saved schedule,
    // a test script, a case. Returns them.
    std::vector<std::string> borrow(const std::vector<std::string>& paths) const;

    // So that no later bisection goes on with a checkout that is half removed.
    static void remove_with(const std::filesystem::path& folder);

    // The counterpart of the user's current folder.
    std::filesystem::path working_folder() const { return top_ / repository_.prefix; }

private:
    std::optional<std::string> switch_and_build(const std::string& hash,
                                                const std::string& command);
    int run_build(const std::string& command, const Descriptor& log);

    const Repository& repository_;
    std::filesystem::path top_;
    std::filesystem::path build_log_;
    std::filesystem::path settled_mark_;
    Janitor janitor_{std::vector<std::filesystem::path>{}};
};

} // namespace mpirepro
