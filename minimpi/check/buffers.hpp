// This rank's pending operations, and the buffers that the program has lent to them.
#pragma once

#include "check/memory_use.hpp"

#include <optional>

namespace minimpi::check {

struct Loan : MemoryUse {
    using MemoryUse::MemoryUse;
    std::optional<std::uint64_t> checksum;
};

struct Pending {
    Call call;
    control::Operation::Kind kind;
    std::uint64_t started_at; // on the job's clock
    Vector<Loan> loans;
    std::uint64_t overlaps_before = 0;
    Call truncated_send;

    // Empty data is no loan.
    void borrow(Mode mode, Data data);
};

// Whether an operation's buffers can be compared at its end with what they were at its start.
enum class Unchanging : std::uint8_t {
    none,         // the program does not run in between
    read_buffers, // minimpi may write the others at any time
    all_buffers,  // it writes them late
};

// Counts the starts of operations in the whole job.
std::uint64_t tick();

// Begin, borrow its buffers, then guard them.
Pending& begin_pending(control::Token token, control::Operation::Kind kind);
void guard_buffers(Pending& pending, Unchanging unchanging);

Pending* find_pending(control::Token token);
// Oldest first.
void for_each_pending(void (*visit)(const Pending&));
// Checks that they have not changed, and gives them back to the program.
void return_buffers(Pending& pending);
void forget_pending(control::Token token);

// A load or store in the program's instrumented code.
void check_access(const void* address, std::size_t bytes, bool writes, const void* site);

} // namespace minimpi::check
