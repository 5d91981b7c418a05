// Removes files and kills process groups when it is destroyed, or however else the harness ends.
#pragma once

#include "base/descriptor.hpp"
#include "process/child.hpp"

#include <set>

namespace mpirepro {

class Janitor {
public:
    // They need not exist yet, so there is no moment at which they are unguarded.
    explicit Janitor(std::vector<std::filesystem::path> paths);
    ~Janitor();
    Janitor(const Janitor&) = delete;
    Janitor& operator=(const Janitor&) = delete;

    // While it lives, a child's own group is one of those to kill.
    class Guard {
    public:
        Guard(Janitor& janitor, const Child& leader);
        ~Guard();
        Guard(const Guard&) = delete;
        Guard& operator=(const Guard&) = delete;

    private:
        Janitor& janitor_;
        pid_t group_;
    };

private:
    void send_groups() const;

    std::vector<std::filesystem::path> paths_;
    std::set<pid_t> groups_;
    Descriptor lifeline_;
    std::optional<Child> process_;
};

// Makes SIGINT, SIGTERM and SIGHUP wait for the clean-up before they end the harness.
void clean_up_on_signals();

} // namespace mpirepro
