// Keeps idle collectives, and finds the one for a call.
#include "coll/shelf.hpp"

#include "coll/component.hpp"

#include <algorithm>

namespace minimpi::coll {
namespace {

// With more scratch memory than this, writing the schedule is the least of the work.
constexpr std::size_t shelved_scratch_bytes_max = 256 << 10;

// The latest first. It is not hashed, so that what a run does never depends on its addresses. A
// context is never used again, so the collectives of a freed communicator only wait to be replaced.
std::array<Collective*, 8> shelf;

[[gnu::noinline]] void destroy_collective(Collective* collective) {
    collective->~Collective();
    collective_blocks.give_back(collective);
}

void drop_from_shelf(Collective* collective) {
    if (!collective)
        return;
    collective->call[0] = 0;
    if (!collective->is_in_use)
        destroy_collective(collective);
}

// Overwrites the entry at that index.
void put_first(Collective* collective, std::size_t index) {
    for (std::size_t i = 0; i <= index; ++i)
        std::swap(shelf[i], collective);
}

[[gnu::noinline]] Collective& write_collective(Communicator& comm, Call call, Plan plan) {
    std::unique_ptr<Collective, decltype(&destroy_collective)> collective(
        new (collective_blocks.take()) Collective(comm), destroy_collective);
    plan(collective->schedule);
    if (!call.empty() && collective->schedule.scratch_bytes_held() <= shelved_scratch_bytes_max) {
        std::ranges::copy(call, collective->call.begin());
        drop_from_shelf(shelf.back());
        put_first(collective.get(), shelf.size() - 1);
    }
    return *collective.release();
}

bool serves(const Collective& collective, const Communicator& comm, Call call) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < call.size(); ++i)
        if (collective.call[i] != call[i]) [[unlikely]]
            return false;
    return collective.context() == comm.context && !collective.is_in_use;
}

Collective* take_from_shelf(const Communicator& comm, Call call) {
    for (std::size_t index = 0; !call.empty() && index < shelf.size() && shelf[index]; ++index) {
        if (Collective* collective = shelf[index]; serves(*collective, comm, call)) {
            if (index != 0)
                put_first(collective, index);
            collective->is_in_use = true;
            return collective;
        }
    }
    return nullptr;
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
    collective.is_in_use = false;
    if (collective.call[0] == 0)
        destroy_collective(&collective);
    release(&comm);
}

void clear_shelf() {
    for (Collective*& place : shelf)
        drop_from_shelf(std::exchange(place, nullptr));
}

} // namespace minimpi::coll
