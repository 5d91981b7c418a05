// A temporary folder that goes away, with one process group, however the harness ends.
#pragma once

#include "base/descriptor.hpp"
#include "process/child.hpp"

namespace mpirepro {

class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& folder() const { return folder_; }

    // The group to kill if the harness dies; 0 for none.
    void guard_group(pid_t group);

private:
    std::filesystem::path folder_;
    Descriptor lifeline_;
    std::optional<Child> janitor_;
};

// Makes SIGINT, SIGTERM and SIGHUP wait for the clean-up before they end the harness.
void clean_up_on_signals();

} // namespace mpirepro
