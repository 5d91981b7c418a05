// The thread that follows a keeper's tree with ptrace.
//
// It stops a thread only for a signal, a new thread or process, an exec and an exit: never for a
// system call. Other threads ask for something by setting a flag and ringing the keeper's doorbell.
#pragma once

#include "watch/deaths.hpp"
#include "watch/hang_probe.hpp"
#include "watch/keeper.hpp"

#include <atomic>
#include <thread>

namespace mpirepro {

struct Observations {
    bool is_traced = false;
    std::string stacks_missing; // why
    std::vector<Death> deaths;
    std::optional<OutsideOrder> outside_order;
    Sampling sampling;
};

class Tracer {
public:
    // Admits the keeper. Unless `trace` is set, it does nothing more.
    Tracer(Keeper& keeper, bool trace, double timeout_seconds);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    // How processes end from now on is our doing.
    void close_log() { log_is_closed_ = true; }

    // To be called once in each HangProbe::round_interval, until it returns false.
    bool sample();

    // Kills what is left of the tree. Throws what ended the thread early, if anything did.
    Observations finish();

private:
    void stop();
    void attach(pid_t keeper);
    void follow();
    void on_stop(pid_t thread, int status);
    int on_signal(pid_t thread, int signal);

    Keeper& keeper_;
    double timeout_seconds_;
    std::atomic<pid_t> traced_keeper_ = 0;
    std::atomic<bool> log_is_closed_ = false;
    std::atomic<bool> wants_samples_ = false;
    std::atomic<bool> has_samples_ = false;
    // Only the tracer's thread uses these, until it has ended.
    DeathLog log_;
    std::optional<HangProbe> probe_;
    Observations observations_;
    std::exception_ptr error_;
    std::thread thread_;
};

} // namespace mpirepro
