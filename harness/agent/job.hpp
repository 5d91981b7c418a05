// The scheduler's state for one run.
//
// It lies in shared memory that the server maps before it forks, so pointers are valid in every
// rank. Only the holder of the baton touches it. The baton passes by a release store to the next
// thread's `turn`, which that thread loads with acquire.
#pragma once

#include "agent/run_block.hpp"

#include <pthread.h>
#include <utility>

namespace mpirepro::agent {

using minimpi::control::Token;

inline constexpr std::uint64_t second_ns = 1'000'000'000;
inline constexpr std::uint64_t never_ns = ~std::uint64_t{0};

enum class ThreadState : std::uint8_t {
    vacant,
    runnable,
    yielding, // could run, but by default lets the others go first
    patient,  // like yielding, on its rank's doorbell
    sleeping, // until deadline_ns, or earlier if a strategy says so
    blocked,  // until wait_key is woken, or deadline_ns when nothing else can run
    frozen,   // its rank has failed
};

enum class PointKind : std::uint8_t { start, mpi, library, wait, idle, read, write, exit };

// The step that a thread is about to take.
struct Point {
    PointKind kind = PointKind::start;
    const void* site = nullptr; // the return address into the program
    std::uint64_t location = 0;

    bool operator==(const Point&) const = default;
};

struct Awaited {
    Token operation;
    std::int32_t peer;
};

// Each step looks at every thread, and so at as few cache lines as can be: the first of each.
struct alignas(64) Thread {
    ThreadId id;
    ThreadState state;
    bool overdue;                  // it runs next, for fairness
    strategy::Candidate candidate; // for the step in `next`
    std::uintptr_t wait_key;
    std::uint64_t deadline_ns;
    std::uint64_t waiting_since_step;
    // These count only while their epoch is the job's.
    std::uint64_t idle_epoch;
    std::uint64_t idle_turns;
    std::uint64_t declined_epoch;
    std::uint64_t must_choose_epoch; // nothing else can run, so its decision can wait no longer

    std::atomic<std::uint32_t> turn;
    bool woken;       // its last wait ended through wait_key
    bool cancelled;   // by pthread_cancel, and not yet woken for it
    bool cancellable; // in a wait that pthread_cancel ends
    bool pick_declined;
    bool parked;
    bool polled_in_vain; // since it last started or finished an operation
    bool idled_on_clock; // its last idle turn was for reading the clock
    bool awaited_is_stale;
    bool libgomp_is_intercepted;
    std::uint8_t denials;    // times in a row that it was told "not yet" needlessly
    std::uint8_t impatience; // times in a row that its patience ran out before the job was quiet
    std::uint32_t wait_bits;
    std::uint64_t patient_since_step; // 0 unless it is patient; a ring does not restart it
    Point next;

    std::uint64_t points;
    std::uint32_t accesses;    // since its last point of another kind
    std::uint32_t clock_reads; // since it last started or finished an operation
    std::uint32_t mpi_depth;
    int shields;          // while there are any, its accesses to memory go unseen
    const char* function; // the MPI or libc call that it is in
    const void* call_site;
    std::array<std::uint64_t, decision_kinds> choices;
    std::array<std::uint64_t, 8> operations; // by Operation::Kind
    List<Awaited, 8> awaited;
    // For the story.
    std::uint64_t calls_told;
    std::uint16_t call_told;
    std::uint32_t moments_to_pin;

    pid_t kernel_id;
    pthread_t handle;
    const char* stack_base; // above all frames of the program's
    void* (*routine)(void*);
    void* argument;
};

struct Rank {
    std::uint32_t threads_created;
    std::uint32_t threads_alive;
    std::uint16_t newest_slot; // of the thread that it made last
    pid_t exiting_thread;      // still in libc's clean-up; the rank waits for it to be gone
    const void* exit_site;     // where the program called exit
    bool used_mpi;
    bool main_thread_left;
    minimpi::control::Call initialization; // none, unless the rank has yet to call MPI_Finalize
    std::uint64_t random_words;            // drawn so far
};

struct JobCounters {
    Thread* running;
    strategy::Strategy* strategy;
    std::uint32_t slots_used;
    std::uint32_t ranks_alive;
    bool saw_expected_exit;
    int shortage; // the errno with which rank_in_want was refused a resource, or 0
    int rank_in_want;
    std::uint64_t epoch;        // grows whenever something happens that a poller might wait for
    std::uint64_t quiet_steps;  // in this epoch
    std::uint64_t busy_steps;   // not spent polling
    std::uint64_t idle_cost;    // of polling in this epoch
    std::uint64_t futile_epoch; // in which polling was proved to change nothing before a timer ends
    std::uint64_t last_step;
    std::uint64_t now_ns;
    std::uint64_t skew_ns; // time that passed only because a sleep was cut short
};

struct Job : JobCounters {
    std::array<Rank, minimpi::job::ranks_max> ranks;
    std::array<Thread, strategy::threads_max> threads;

    std::span<Thread> slots() { return {threads.data(), slots_used}; }
    std::uint16_t slot_of(const Thread& thread) const {
        return static_cast<std::uint16_t>(&thread - threads.data());
    }
    Rank& rank_of(const Thread& thread) {
        return ranks[static_cast<std::size_t>(thread.id.rank())];
    }
};

inline RunBlock* block = nullptr;
inline Job* job = nullptr;
// Null in the server, in the program's child processes, and in threads that we did not start.
inline thread_local Thread* this_thread [[gnu::tls_model("initial-exec")]] = nullptr;

// The calling thread, if it holds the baton. A signal handler can run in one that does not.
inline Thread* controlled() {
    return this_thread != nullptr && !this_thread->parked ? this_thread : nullptr;
}

inline void hash_event(std::uint64_t value) {
    block->outcome.hash = mix(block->outcome.hash, value);
}

inline std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char character : text)
        hash = hash * 131 + static_cast<unsigned char>(character);
    return hash;
}

// So that a run that has ended can be given another ending.
inline void withdraw_failures() {
    block->failures.size = 0;
    block->outcome.ending = Ending::running;
}

inline void note_progress() {
    ++job->epoch;
    job->quiet_steps = 0;
    job->idle_cost = 0;
}

inline std::uint64_t idle_turns_of(const Thread& thread) {
    return thread.idle_epoch == job->epoch ? thread.idle_turns : 0;
}

inline void note_idle_turn(Thread& thread) {
    thread.idle_turns = idle_turns_of(thread) + 1;
    thread.idle_epoch = job->epoch;
    thread.polled_in_vain = true;
    thread.idled_on_clock = false;
}

inline ThreadView& view_of(const Thread& thread) {
    return block->threads.items[job->slot_of(thread)];
}

} // namespace mpirepro::agent
