// Counters that all ranks see, which minimpi keeps for its choices.
#pragma once

#include <cstdint>

namespace mpirepro::agent {

void map_board();
void reset_board();
std::int64_t add_to_board(std::uint64_t context, std::int32_t key, std::int64_t amount);

} // namespace mpirepro::agent
