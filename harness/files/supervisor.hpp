// A thread that answers the file calls of the processes that have entered its filter.
#pragma once

#include "files/call_table.hpp"
#include "files/caller.hpp"

#include <atomic>
#include <functional>
#include <thread>

namespace mpirepro::files {

// Why this system cannot hand calls to a supervisor, or empty if it can.
const std::string& obstacle_to_supervision();

class Supervisor {
public:
    explicit Supervisor(std::function<void(Caller&)> serve);
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    // For a child, between fork and exec. Returns 0 or an errno.
    int enter() const;
    // For want of a descriptor. Such a child cannot even exec.
    bool has_lost_a_child() const { return has_lost_a_child_; }

private:
    void listen();

    std::function<void(Caller&)> serve_;
    std::vector<sock_filter> filter_ = build_filter();
    // Each child sends its filter's listener through this pair of sockets.
    Descriptor sender_;
    Descriptor receiver_;
    std::atomic<bool> has_lost_a_child_ = false;
    std::thread thread_;
};

} // namespace mpirepro::files
