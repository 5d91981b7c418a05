// Finds the instructions that touch memory which two threads use, one of them writing. Only those
// are worth a scheduling point.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

void map_sharing();
void reset_sharing();

// The program has mapped a file shared, so other ranks may see the same bytes elsewhere.
void note_shared_mapping(const void* address, std::size_t bytes, int file, off_t offset);
void note_unmapping(const void* address, std::size_t bytes);

bool is_in_shared_mapping(const void* address);

// A name for the word at this address that holds in every rank; 0 if no other thread can reach it.
std::uint64_t shareable_location(const Thread& self, const void* address);

// Before an access to a shareable location: whether the plan makes the instruction a scheduling
// point.
bool meet_site(const void* site);

void note_access(const Thread& self, std::uint64_t location, bool writes, const void* site);

} // namespace mpirepro::agent
