// The table through which a scheduler steers minimpi. It is all that minimpi knows of one.
//
// With a table attached, one thread of the whole job runs at a time. Only enter, leave and sleep
// may switch threads, and minimpi calls those without its global lock. Ranks are world ranks.
// They must be forks of one process, so that an address of code or text holds in all of them.
#pragma once

#include "control/misuse.hpp"

#include <cstdint>
#include <span>

namespace minimpi::control {

inline constexpr std::uint32_t hooks_version = 1;

// Names an operation in the whole job; a message carries its send's token to the receiver.
using Token = std::uint32_t;
inline constexpr Token no_token = 0;

inline constexpr std::int32_t any_peer = -1;
inline constexpr std::int32_t any_tag = -2;
inline constexpr std::int32_t no_peer = -3;

// Something that the program asked for. The messages inside a collective or a window's protocol
// are not operations: they have no token and offer no choices.
struct Operation {
    enum class Kind : std::uint8_t {
        standard_send, // also a ready send
        synchronous_send,
        buffered_send,
        receive,
        probe,
        collective, // also the calls that make or free a communicator or window, and MPI_Finalize
        rma,        // a transfer, or a window's lock, flush or unlock
        generalized,
    };
    Kind kind;
    std::int32_t peer = no_peer; // destination, source, root or target
    std::int32_t tag = 0;
    std::uint64_t context = 0; // the same on all ranks of a communicator, and unique in the job
    std::uint64_t bytes = 0;
};

enum class ChoiceKind : std::uint8_t {
    // For a standard send. `no`: it completes only once matched, and only then reads its buffer.
    send_buffers,
    // For a non-blocking receive. `yes`: its buffer is written when the program learns that it is
    // complete, not before.
    receive_lands_late,
    // For a wildcard receive. Options: the senders that have a message for it, oldest message
    // first.
    wildcard_sender,
    // Which of several wildcard receives that could match is offered first. Options: 0 to n - 1,
    // after `nothing` if the call has an answer already and need not match any.
    wildcard_order,
    // For a probe. Options: as for wildcard_sender, then `nothing` if the call may say "not yet".
    probe_sender,
    // For a test, or a wait for any or some. Options: the indices of the complete requests (0 when
    // the call is about all of them), then `nothing` if the call may say "not yet".
    request_pick,
    // For each further complete request of Waitsome or Testsome. `no`: it is left for a later call.
    request_included,
    // For a receive that is still unmatched. `no`: messages get their chance to match it first.
    cancel_wins,
    // `yes`: the collective does not complete on this rank until every member has entered it.
    collective_synchronises,
    // `yes`: the transfer reads its buffer and takes effect only when a synchronisation demands it.
    rma_lands_late,
};
inline constexpr int choice_kinds = 10;

// An option is named by what it means, so that a saved decision outlives changes around it.
using Label = std::int32_t;
inline constexpr Label no = 0;
inline constexpr Label yes = 1;
inline constexpr Label nothing = -1;
// The answer "none of these yet", which only wildcard_sender, probe_sender and request_pick get.
// minimpi then sleeps patiently and offers the choice again.
inline constexpr Label declined = -2;

struct Choice {
    ChoiceKind kind;
    Token operation = no_token;       // no_token for wildcard_order, request_pick, request_included
    std::span<const Label> options;   // each is legal; the first is what minimpi does by itself
    std::span<const Token> subjects;  // for each option, the send or request that it stands for
    std::span<const Label> not_ready; // for request_pick: what may be an option later
};

enum class Patience : std::uint8_t {
    until_rung,  // the thread can do nothing until its doorbell rings
    until_quiet, // it has a choice to offer, best made once all other threads have had their turn
};

enum class Ending : std::uint8_t { abort, error, unsupported };

inline constexpr std::size_t shared_bytes = std::size_t{4} << 30U;
inline constexpr std::size_t shared_zeroed_bytes = 1024;
using AccessWatcher = void (*)(const void* address, std::size_t bytes, bool writes,
                               const void* site);

struct Hooks {
    std::uint32_t version;

    // Around every MPI call. `site` is the return address into the caller. Calls nest when minimpi
    // runs a callback of the program's.
    void (*enter)(const char* function, const void* site);
    void (*leave)();

    Token (*start)(const Operation& operation);
    // A receive, or a matched probe, took the message of this send.
    void (*match)(Token receive, Token send);
    // The program learned that the operation is over: its call returned, or its request was seen
    // complete, cancelled or freed. Once for each start.
    void (*finish)(Token operation);

    // Always called for the three kinds that can be declined, even with a single option.
    Label (*choose)(const Choice& choice);
    // A test or probe is about to say "not yet", or a call that only drives progress found no work.
    void (*poll_failed)();

    // Before a sleep: one thing that the thread waits for, and the rank that has yet to act.
    void (*awaits)(Token operation, std::int32_t peer);
    // In place of the futex calls on this rank's doorbell. Returns at once if *doorbell != seen.
    // True means that the thread's patience, not a ring, ended the sleep: now offer the choice.
    bool (*sleep)(const std::uint32_t* doorbell, std::uint32_t seen, Patience patience);
    void (*wake)(std::int32_t rank);

    // A counter that all ranks see, for facts that the real protocols have no need to share. It
    // starts at zero, and takes no room while it is zero. Returns the sum.
    std::int64_t (*add_to_board)(std::uint64_t context, std::int32_t key, std::int64_t amount);

    // MPI_Abort, or an error under a fatal handler. Does not return.
    void (*end_job)(Ending ending, int code, const char* message);

    // The rest serve the misuse checks. This one ends the job, unless the misuse is only a warning.
    void (*misuse)(const Misuse& misuse);
    // `shared_bytes` at one address in all ranks. The first `shared_zeroed_bytes` start as zeroes.
    void* (*shared_memory)();
    // Adds to a count of the thread's. While that is above zero, its accesses to memory go unseen.
    void (*shield)(int change);
    // The call that initialised MPI, or none once the rank is free to exit.
    void (*expect_finalize)(const Call& initialization);
    // The watcher is shown, under a shield, this rank's plain instrumented accesses outside MPI.
    void (*watch_accesses)(AccessWatcher watcher);
};

// libmpi_abi exports a function of this name and type. It refuses a table of another version.
inline constexpr const char* attach_symbol = "minimpi_attach";
using Attach = bool (*)(const Hooks* hooks);

} // namespace minimpi::control
