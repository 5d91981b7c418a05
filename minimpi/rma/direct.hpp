// Carries out a transfer on a direct window, with the origin's own loads and stores.
#pragma once

#include "rma/locks.hpp"

namespace minimpi::rma {

// False, with nothing done, if it is an accumulate and another rank is in the middle of one.
inline bool move_directly(const Window& window, const Target& target, const Move& move) {
    std::byte* const place = target.memory + move.offset;
    if (move.is_ordered() && !take_guard(target))
        return false;
    const bool updates = move.action == Action::compare_and_swap
                             ? std::memcmp(place, move.compare, move.source.bytes) == 0
                             : move.action != Action::get;
    if (move.fetches())
        copy_typed(*move.type, place, *move.result.type, move.result.address, move.result.bytes);
    if (move.action == Action::put)
        copy_typed(*move.source.type, move.source.address, *move.type, place, move.source.bytes);
    else if (updates)
        accumulate_typed(move.op, *move.source.type, move.source.address, *move.type, place,
                         move.source.bytes);
    if (move.is_ordered())
        drop_guard(window, target);
    return true;
}

} // namespace minimpi::rma
