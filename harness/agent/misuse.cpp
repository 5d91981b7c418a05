// Turns a misuse into a failure or a warning.
#include "agent/misuse.hpp"

#include "agent/event_log.hpp"
#include "agent/failures.hpp"
#include "agent/modules.hpp"
#include "agent/system.hpp"

#include <cstdio>
#include <cstring>

namespace mpirepro::agent {
namespace {

using minimpi::control::Check;

bool is_permitted(const Misuse& misuse) {
    return std::ranges::any_of(block->permits.view(), [&](const Permit& permit) {
        return permit.check == misuse.check &&
               (permit.return_address == 0 ||
                permit.return_address == misuse.sides[0].call.return_address ||
                permit.return_address == misuse.sides[1].call.return_address);
    });
}

// A warning stays out of the event hash: it changes nothing in the run.
void record_warning(const Misuse& misuse) {
    const auto same = [&](const Misuse& known) {
        return known.check == misuse.check &&
               known.sides[0].call.return_address == misuse.sides[0].call.return_address &&
               known.sides[1].call.return_address == misuse.sides[1].call.return_address;
    };
    if (std::ranges::none_of(block->warnings.view(), same))
        block->warnings.push(misuse);
}

} // namespace

void map_checks() {
    memory_of_checks = map_shared_zeroes(minimpi::control::shared_bytes);
}

void reset_checks() {
    std::memset(memory_of_checks, 0, minimpi::control::shared_zeroed_bytes);
    block->warnings.size = 0;
}

bool record_misuse(const Thread& thread, const minimpi::control::Misuse& misuse) {
    const auto& [first, second] = misuse.sides;
    const auto side_of = [&](const minimpi::control::Call& call) {
        return MisuseSide{call.rank == minimpi::control::this_rank ? thread.id.rank() : call.rank,
                          call_of(call.function, call.site)};
    };
    Misuse record{misuse.check, {side_of(first), side_of(second)}, {}};
    record.message.assign(misuse.message);
    if (misuse.check == Check::handle_leak || is_permitted(record)) {
        record_warning(record);
        return false;
    }
    // It is the same failure whichever side comes first.
    record_failure({.kind = FailureKind::mpi_error,
                    .thread = thread.id,
                    .site = std::max(site_of(first.site), site_of(second.site)),
                    .is_misuse = true,
                    .misuse = record});
    return true;
}

void check_finalized(const Thread& last) {
    const minimpi::control::Call& initialization = job->rank_of(last).initialization;
    if (initialization.function == nullptr || block->failures.size > 0)
        return;
    std::array<char, 64> message{};
    std::snprintf(message.data(), message.size(), "rank %d exits without calling MPI_Finalize",
                  last.id.rank());
    record_misuse(last, {Check::missing_finalize, message.data(), {initialization, {}}});
}

} // namespace mpirepro::agent
