// The memory that the harness shares with one fork server and its ranks.
//
// The harness fills in the Plan and sends Command::run over a socket. From then until the server
// answers, the block belongs to whichever thread holds the baton. The socket orders the accesses.
// The harness maps the block at another address, so nothing here is a pointer.
#pragma once

#include "agent/moment.hpp"
#include "control/job.hpp"
#include "report/signature.hpp"
#include "strategy/strategy.hpp"

#include <atomic>
#include <sys/types.h>

namespace mpirepro::agent {

// Holds "SOCKET BLOCK", two inherited descriptors.
inline constexpr const char* channel_variable = "MPIREPRO_CHANNEL";
// Set for the program and its children: the processor count that they are told.
inline constexpr const char* processors_variable = "MPIREPRO_PROCESSORS";

// Every memfd of ours has this name, which sets it apart from the program's memory.
inline constexpr const char* scheduler_memory_name = "mpirepro-scheduler";

enum class Command : char { run, reap };

inline constexpr std::size_t decisions_max = std::size_t{1} << 18U; // then the default takes over
inline constexpr std::size_t sites_max = std::size_t{1} << 14U;
inline constexpr std::size_t events_max = std::size_t{1} << 20U;
inline constexpr std::size_t moments_max = std::size_t{1} << 17U;
inline constexpr std::size_t failures_max = 16;
inline constexpr std::size_t permits_max = 1024;
inline constexpr std::size_t warnings_max = 256;
inline constexpr std::size_t trail_marks_max = 512;
inline constexpr std::size_t input_bytes_max = std::size_t{64} << 20U;
inline constexpr std::uint64_t output_bytes_max = std::uint64_t{1} << 30U;

// A bounded vector. Its items are left untouched until used, so it costs no pages while short.
template <typename Item, std::size_t Capacity>
struct List {
    std::size_t size = 0;
    std::array<Item, Capacity> items{};

    bool full() const { return size == Capacity; }
    bool push(const Item& item) {
        if (full())
            return false;
        items[size++] = item;
        return true;
    }
    void assign(std::span<const Item> source) {
        size = std::min(source.size(), Capacity);
        std::copy_n(source.begin(), size, items.begin());
    }
    std::span<Item> view() { return {items.data(), size}; }
    std::span<const Item> view() const { return {items.data(), size}; }
};

template <std::size_t Capacity>
struct Text {
    std::array<char, Capacity> characters{};

    void assign(std::string_view text) {
        characters[text.copy(characters.data(), Capacity - 1)] = 0;
    }
    std::string_view view() const { return characters.data(); }
};

enum class Logging : std::uint8_t {
    none,
    notable,    // departures from the default, and matches that could have gone another way
    everything, // every operation and choice
};

struct Plan {
    pid_t harness_process;
    int ranks;
    int normal_exit_status;
    Buffering buffering;
    bool strict_alignment;
    bool steady_ids;     // see process_ids.hpp
    bool inspect;        // keep the ranks and their registers until Command::reap
    bool sites_by_order; // with `inspect`: shared_sites holds values of MetSite::order
    Logging logging;
    std::uint64_t entropy; // seeds the program's random sources
    std::uint64_t busy_steps_max;
    std::uint64_t last_step;       // 0, or the step at which to stop
    std::uint64_t checkpoint_step; // 0, or the step whose hash is wanted
    std::uint64_t trail_stride;    // 0 lets the trail thin out as the run grows
    std::uint64_t focus_step;      // around which the story takes stacks and values
    double stall_seconds;
    double timeout_seconds;
    Recipe recipe;
};

enum class Ending : std::uint8_t {
    running,
    decided, // the failures tell the result
    unknown, // see `reason`
    stopped, // at last_step
};

struct Call {
    Text<40> function;
    std::uint64_t return_address = 0;
};

struct MisuseSide {
    int rank = 0;
    Call call; // without a function if there is no such side
};

struct Misuse {
    minimpi::control::Check check{};
    std::array<MisuseSide, 2> sides;
    Text<400> message;
};

// Makes a misuse a warning if one of its sides is this call, or with address 0, in any case.
struct Permit {
    minimpi::control::Check check;
    std::uint64_t return_address;
};

struct Failure {
    FailureKind kind;
    HangCause cause;
    ThreadId thread;
    int signal;
    int code; // si_code, or the exit status
    bool has_address;
    bool jumped_wild; // the address is where the thread jumped to
    std::uint64_t address;
    Site site;
    std::uint64_t exit_call; // the return address of the program's call to exit, or 0
    Text<512> message;
    bool is_misuse;
    Misuse misuse;
};

struct Outcome {
    Ending ending;
    bool abandoned_decision; // a decision waited for an option that never came
    bool reused_ranks;       // they were reset after an earlier run, not forked
    bool log_overflowed;
    bool instrumented;
    bool threaded;
    bool cancelled;         // the program called MPI_Cancel
    bool timed_polling;     // a thread read the clock or a random source between polls
    bool cut_polling_short; // a poll was made to succeed, although its loop had changed state
    ThreadId last_thread;
    std::uint64_t hash;
    std::uint64_t checkpoint_step; // the plan's, or else the last step before the first failure
    std::uint64_t checkpoint_hash;
    std::uint64_t trail_stride;
    Profile profile;
};

struct OperationView {
    minimpi::control::Token token = minimpi::control::no_token;
    ThreadId thread;
    minimpi::control::Operation what{};
    Call call;
};

struct Event {
    enum class Type : std::uint8_t {
        started,
        matched, // `operation` is the send, and `receive` took it
        finished,
        chose,     // `decision`, about `operation`, during `call`. Its options follow
        offered,   // `decision.value` stood for `operation`
        not_ready, // `decision.value` might have been offered later
        awaited,   // at the end: `thread` waits for `operation`, and for rank `decision.value`
        unmatched, // at the end: a send that nothing received
    };
    Type type{};
    bool departs = false;
    ThreadId thread;
    minimpi::control::Token receive = minimpi::control::no_token;
    Decision decision;
    Call call;
    OperationView operation;
};

// How a thread stood when an inspected run ended.
struct ThreadView {
    ThreadId id;
    bool alive;
    bool has_registers;
    bool jumped_wild; // the registers are those of the caller
    std::uint64_t wild_address;
    Call call; // the MPI or libc call that it is in
    processor::Registers registers;
    // The harness sets this futex to send the thread back into its failure, for a debugger.
    std::atomic<std::uint32_t> debugger_wanted;
};

// Filled only in an inspected run.
struct Story {
    static constexpr std::size_t calls_max = 4096;
    struct CallEntry {
        std::uintptr_t function; // where a rank has the name
        std::uint16_t index;
    };

    std::uint64_t calls_made;
    std::uint32_t moments_to_pin;
    std::array<CallEntry, 2 * calls_max> call_table; // hashed by return address
    std::array<std::uint32_t, strategy::threads_max> kept_of_thread;
    List<Call, calls_max> calls;
    List<StoryChoice, 1024> choices;
    List<Moment, moments_max> moments;
    List<StackSample, 768> samples;
};

// A scheduling point of an inspected run, which was the `order`-th different instruction to touch
// memory that another thread can reach. Unlike an offset, that holds when the code is laid out
// anew.
struct MetSite {
    Site site;
    std::uint64_t order;
};

struct RunBlock {
    Plan plan;
    Outcome outcome;
    Text<1024> reason; // for Ending::unknown, or why the program cannot be run at all
    List<std::uint16_t, trail_marks_max> trail; // a digest of the hash every trail_stride steps
    ino_t input_inode; // of the standard input that the harness gave the server
    pid_t server_process;
    std::array<pid_t, minimpi::job::ranks_max> processes; // 0 once a rank has exited
    List<Place, 8> watched; // choices that the story tells although they take the default
    List<Failure, failures_max> failures;
    List<Permit, permits_max> permits;
    List<Misuse, warnings_max> warnings; // one for each check and pair of calls
    List<Decision, decisions_max> taken;
    List<Decision, decisions_max> planned;
    List<Site, sites_max> shared_sites; // accesses that are scheduling points
    List<Site, sites_max> found_sites;  // further ones that this run saw shared
    List<MetSite, sites_max> met_sites;
    List<ThreadView, strategy::threads_max> threads;
    List<Event, events_max> events;
    Story story;
};

} // namespace mpirepro::agent
