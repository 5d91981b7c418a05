// minimpi's shared segment. Ranks that are reset keep it mapped, which saves most page faults.
#pragma once

#include <cstddef>
#include <sys/types.h>

namespace mpirepro::agent {

// In the server, once.
void prepare_segment();

// In the server, before a fork. Returns the descriptor, or -1.
int create_segment(bool keep_mapped);
// In the server, between two runs of the same ranks. False if that fails.
bool clear_segment();
void close_segment();

// In a rank: whether the descriptor is that of the mapped segment, which has this size.
bool is_kept_segment(int file, std::size_t bytes);
// In a rank, for a shared, writable mapping: where it lies already, or null.
void* kept_mapping_of(int file, off_t offset, std::size_t bytes);
bool is_kept_mapping(const void* address, std::size_t bytes);

} // namespace mpirepro::agent
