// Keeps idle collectives, and finds the one for a call.
#include "coll/shelf.hpp"

#include "coll/component.hpp"

#include <algorithm>

namespace minimpi::coll {
namespace {

// With more scratch memory than this, writing the schedule is the least of the work.
constexpr std::size_t shelved_scratch_bytes_max = 256 << 10;

// Searched in order and not hashed, so that what a run does never depends on its addresses. A
// context is never used again, so the collectives of a freed communicator only wait to be replaced.
std::array<Collective*, 8> shelf;
std::size_t shelf_replacements = 0;

[[gnu::noinline]] void destroy_collective(Collective* collective) {
    if (!collective)
        return;
    collective->~Collective();
    collective_blocks.give_back(collective);
}

[[gnu::noinline]] Collective& write_collective(Communicator& comm, Call call, Plan plan) {
    std::unique_ptr<Collective, decltype(&destroy_collective)> collective(
        new (collective_blocks.take()) Collective(comm), destroy_collective);
    plan(collective->schedule);
    if (collective->schedule.scratch_bytes_held() <= shelved_scratch_bytes_max)
        std::ranges::copy(call, collective->call.begin());
    return *collective.release();
}

Collective* take_from_shelf(const Communicator& comm, Call call) {
    if (call.empty())
        return nullptr;
    for (Collective*& place : shelf) {
        if (!place || place->call[0] != call[0])
            continue;
        std::uintptr_t difference = place->context ^ comm.context;
#pragma GCC unroll 8
        for (std::size_t i = 1; i < call.size(); ++i)
            difference |= place->call[i] ^ call[i];
        if (difference == 0)
            return std::exchange(place, nullptr);
    }
    return nullptr;
}

void shelve(Collective& collective) {
    for (Collective*& place : shelf) {
        if (!place) {
            place = &collective;
            return;
        }
    }
    destroy_collective(std::exchange(shelf[shelf_replacements++ % shelf.size()], &collective));
}

} // namespace

Collective& obtain_collective(Communicator& comm, Call call, Plan plan) {
    Collective* const shelved = take_from_shelf(comm, call);
    Collective& collective = shelved ? *shelved : write_collective(comm, call, plan);
    comm.retain();
    return collective;
}

void put_away(Collective& collective) {
    Communicator& comm = collective.schedule.comm;
    if (collective.call[0] != 0)
        shelve(collective);
    else
        destroy_collective(&collective);
    release(&comm);
}

void clear_shelf() {
    for (Collective*& place : shelf)
        destroy_collective(std::exchange(place, nullptr));
}

} // namespace minimpi::coll
