// Whether one thread gets anywhere.
//
// Stacks cannot say: a stuck rank spins through ever-changing frames, and a healthy loop may be in
// the same call at every look. So a breakpoint goes where the thread's call into MPI or libc
// returns, or else where it is running. A waiting thread never gets there, and one that goes round
// in a circle gets there with the same registers and variables each time.
#pragma once

#include "process/stack_reader.hpp"
#include "watch/tracee.hpp"

namespace mpirepro {

enum class ThreadActivity : std::uint8_t { waiting, spinning, asleep, moving, unseen };
std::string_view name_of(ThreadActivity activity);

class ThreadMotion {
public:
    // Both need the thread stopped.
    void on_sample(const processor::Registers& registers, bool was_running, StackReader& reader);
    void on_arrival(pid_t thread, const processor::Registers& registers);

    // Where the breakpoint belongs; 0 until that is settled.
    std::uint64_t landmark() const { return landmark_; }

    // If so, more samples will not change the answer.
    bool has_advanced() const { return has_advanced_; }
    ThreadActivity activity() const;
    // What the samples agree on.
    const Stack& place() const { return place_; }

private:
    enum class Call : std::uint8_t { none, mpi, mpi_poll, libc, timed_libc };

    void choose_landmark(const std::vector<std::uint64_t>& addresses, StackReader& reader);
    void merge_place(const Stack& stack);
    std::size_t hash_of_state(pid_t thread, const processor::Registers& registers) const;

    Stack place_;
    std::uint64_t landmark_ = 0;
    Call call_ = Call::none;
    int samples_ = 0;
    int running_samples_ = 0;
    int arrivals_ = 0;
    int sample_of_last_arrival_ = 0;
    std::size_t state_at_arrival_ = 0;
    bool has_advanced_ = false;
};

} // namespace mpirepro
