// The MPI operations that are under way anywhere in the job.
#include "agent/operations.hpp"

#include "agent/event_log.hpp"
#include "agent/pool.hpp"
#include "agent/scheduler.hpp"
#include "agent/story.hpp"
#include "agent/system.hpp"

namespace mpirepro::agent {
namespace {

using OperationKind = minimpi::control::Operation::Kind;

// A token is an index, under a serial number that tells a reused index from its earlier use.
constexpr unsigned token_index_bits = 22;
constexpr Token token_index_mask = (1U << token_index_bits) - 1;

struct OperationTable {
    Token serial;
    Pool<LiveOperation, 1U << token_index_bits> pool;
};
OperationTable* operations = nullptr;

void release_if_over(LiveOperation& operation) {
    if (operation.finished && !operation.in_flight)
        operations->pool.give_back(std::exchange(operation.token, 0) & token_index_mask);
}

// Probing is polling, and changes nothing.
void note_progress_of(Thread& self, const LiveOperation& operation) {
    if (operation.what.kind == OperationKind::probe)
        return;
    note_progress();
    self.polled_in_vain = false;
    self.clock_reads = 0;
}

} // namespace

void map_operations() {
    operations = map_shared<OperationTable>();
}

void reset_operations() {
    operations->serial = 0;
    operations->pool.clear();
}

Token start_operation(Thread& self, const minimpi::control::Operation& what) {
    const std::uint32_t index = operations->pool.take();
    if (index == 0) {
        end_run_unknown("the job has more than %u MPI operations under way", token_index_mask);
        stand_still_for_good(self);
    }
    const auto kind = static_cast<std::size_t>(what.kind);
    // A probe's token must repeat, or a loop of probes would never return to the same state.
    const Token serial = what.kind == OperationKind::probe ? 0 : ++operations->serial;
    LiveOperation& operation = operations->pool[index];
    operation = {.token = serial << token_index_bits | index,
                 .thread = self.id,
                 .in_flight = what.kind <= OperationKind::buffered_send && what.peer >= 0,
                 .ordinal = self.operations[kind]++,
                 .what = what,
                 .function = self.function,
                 .site = self.call_site};
    // Sizes stay out of the hash: a message may well hold a host name or a path.
    hash_event(kind << 32U | static_cast<std::uint32_t>(what.peer));
    hash_event(static_cast<std::uint32_t>(what.tag));
    note_progress_of(self, operation);
    log_operation(Event::Type::started, self, operation);
    if (story_is_wanted())
        tell(self, {.type = Moment::Type::started, .token = operation.token, .what = what});
    return operation.token;
}

void match_operations(Thread& self, Token receive, Token send) {
    note_progress();
    if (LiveOperation* operation = find_operation(send)) {
        hash_event(mix(operation->thread.packed, operation->ordinal));
        log_operation(Event::Type::matched, self, *operation, receive);
        if (story_is_wanted())
            tell(self, {.type = Moment::Type::matched, .token = receive, .other = send});
        operation->in_flight = false;
        release_if_over(*operation);
    }
}

void finish_operation(Thread& self, Token token) {
    if (LiveOperation* operation = find_operation(token)) {
        note_progress_of(self, *operation);
        log_operation(Event::Type::finished, self, *operation);
        if (story_is_wanted())
            tell(self, {.type = Moment::Type::finished, .token = token, .what = operation->what});
        operation->finished = true;
        release_if_over(*operation);
    }
}

LiveOperation* find_operation(Token token) {
    LiveOperation& operation = operations->pool[token & token_index_mask];
    return token != minimpi::control::no_token && operation.token == token ? &operation : nullptr;
}

void log_unmatched_sends() {
    for (std::uint32_t index = 1; index <= operations->pool.highest_index(); ++index)
        if (const LiveOperation& operation = operations->pool[index];
            operation.token != minimpi::control::no_token && operation.in_flight)
            log_unmatched(operation);
}

} // namespace mpirepro::agent
