// Decides, from the ranks' notices and exits, how the job went.
#pragma once

#include "control/job.hpp"

#include <optional>
#include <string>
#include <vector>

namespace minimpi::launcher {

class Outcome {
public:
    explicit Outcome(int ranks) : last_events_(ranks) {}

    void note(const job::Notice& notice);
    // Pass all of a rank's notices before its exit.
    void note_exit(int rank, int wait_status);
    void note_signal(int signal);
    // The job cannot go on. Only the first failure is kept.
    void fail(int status, const std::string& message);

    bool must_end() const { return must_end_; }
    int status() const { return status_; }
    // Empty if nothing failed.
    const std::string& message() const { return message_; }

private:
    void record(int status, const std::string& message);
    void check_all_joined();

    std::vector<std::optional<job::Notice::Event>> last_events_;
    bool any_initialized_ = false;
    std::optional<int> left_uninitialized_;
    bool must_end_ = false;
    int status_ = 0;
    std::string message_;
};

} // namespace minimpi::launcher
