// Finds buffers that are changed, read or used twice while an operation is pending.
#include "check/buffers.hpp"

#include "check/transfers.hpp"
#include "core/process.hpp"

#include <algorithm>

namespace minimpi::check {
namespace {

// A receive may offer far more room than any message will use.
constexpr std::uint64_t written_bytes_compared_max = 4096;

struct Lending {
    HashMap<control::Token, Pending> pending;
    MemoryIndex index;
    // After an allowed overlap, minimpi itself may be what changed a buffer.
    std::uint64_t overlaps = 0;
};

struct JobClock {
    static constexpr Book book = Book::clock;
    std::uint64_t ticks = 0;
};

std::uint64_t checksum_of(const Loan& loan) {
    const Data& data = loan.data;
    const std::uint64_t bytes =
        loan.mode == Mode::reads ? data.bytes : std::min(data.bytes, written_bytes_compared_max);
    std::array<std::byte, 4096> chunk;
    std::uint64_t sum = 0;
    for (std::uint64_t offset = 0; offset < bytes; offset += chunk.size()) {
        const std::size_t size = std::min<std::uint64_t>(chunk.size(), bytes - offset);
        pack(*data.type, data.base, offset, std::span(chunk).first(size));
        sum = sum * 31 +
              std::hash<std::string_view>{}({reinterpret_cast<const char*>(chunk.data()), size});
    }
    return sum;
}

const char* verb_for(const MemoryUse& use) {
    return use.mode == Mode::reads ? "reads" : "writes";
}

void take_back_loans(Pending& pending) {
    for (Loan& loan : pending.loans)
        book_of_rank<Lending>().index.remove(loan);
    pending.loans.clear();
}

} // namespace

std::uint64_t tick() {
    return ++book_of_job<JobClock>().ticks;
}

void Pending::borrow(Mode mode, Data data) {
    if (data.bytes > 0)
        loans.emplace_back(call, mode, std::move(data));
}

Pending& begin_pending(control::Token token, control::Operation::Kind kind) {
    forget_pending(token);
    return book_of_rank<Lending>().pending[token] = {this_call(), kind, tick()};
}

void guard_buffers(Pending& pending, Unchanging unchanging) {
    auto& lending = book_of_rank<Lending>();
    pending.overlaps_before = lending.overlaps;
    for (Loan& loan : pending.loans) {
        if (const MemoryUse* other = lending.index.find_conflict(loan)) {
            ++lending.overlaps;
            report(Check::buffer_overlap, loan.call, other->call,
                   "%s %s memory that a pending %s %s", loan.call.function, verb_for(loan),
                   other->call.function, verb_for(*other));
        }
        lending.overlaps += check_against_remote_accesses(loan) ? 1 : 0;
    }
    // An operation may read what it has written itself, and that part will not stay the same.
    for (Loan& loan : pending.loans)
        if (loan.mode == Mode::writes) {
            lending.index.add(loan);
            if (unchanging == Unchanging::all_buffers)
                loan.checksum = checksum_of(loan);
        }
    for (Loan& loan : pending.loans)
        if (loan.mode == Mode::reads) {
            if (unchanging != Unchanging::none && lending.index.find_conflict(loan) == nullptr)
                loan.checksum = checksum_of(loan);
            lending.index.add(loan);
        }
}

Pending* find_pending(control::Token token) {
    auto& pending = book_of_rank<Lending>().pending;
    const auto found = pending.find(token);
    return found != pending.end() ? &found->second : nullptr;
}

void for_each_pending(void (*visit)(const Pending&)) {
    Map<std::uint64_t, const Pending*> by_age;
    for (const auto& [token, pending] : book_of_rank<Lending>().pending)
        by_age[pending.started_at] = &pending;
    for (const auto& [age, pending] : by_age)
        visit(*pending);
}

void return_buffers(Pending& pending) {
    if (pending.overlaps_before == book_of_rank<Lending>().overlaps)
        for (const Loan& loan : pending.loans)
            if (loan.checksum && *loan.checksum != checksum_of(loan))
                report(Check::buffer_modified, loan.call, this_call(),
                       "the buffer that %s %s was changed before %s completed the operation",
                       loan.call.function, verb_for(loan), this_call().function);
    take_back_loans(pending);
}

void forget_pending(control::Token token) {
    if (Pending* pending = find_pending(token)) {
        take_back_loans(*pending);
        book_of_rank<Lending>().pending.erase(token);
    }
}

void check_access(const void* address, std::size_t bytes, bool writes, const void* site) {
    const auto begin = reinterpret_cast<std::uintptr_t>(address);
    const Range range{begin, begin + bytes};
    const Mode mode = writes ? Mode::writes : Mode::reads;
    const Call access{writes ? "a write" : "a read", site, process.rank};
    if (const MemoryUse* use = book_of_rank<Lending>().index.find_conflict(range, mode))
        report(writes ? Check::buffer_modified : Check::buffer_read, use->call, access,
               "the program %s memory that a pending %s %s", writes ? "writes" : "reads",
               use->call.function, verb_for(*use));
    check_against_remote_accesses(range, mode, access);
}

} // namespace minimpi::check
