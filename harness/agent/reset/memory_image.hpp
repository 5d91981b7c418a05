// A copy of a rank's private memory, and the means to put it back.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mpirepro::agent {

struct AddressRange {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;

    static AddressRange of(long start, long bytes);
    bool holds(const AddressRange& part) const { return begin <= part.begin && part.end <= end; }
};

// Once, in a freshly forked rank. The signal stack is left out. False if there is too much memory,
// or the kernel does not tell which pages were written.
bool take_memory_image();

// False if that cannot be done, or too many were written.
bool find_written_pages();

// Undoes every write to the pages that were found. The caller must be on the signal stack.
void restore_written_pages();

// Gives back what the program could notice: a descriptor, and huge pages.
void abandon_memory_image();

} // namespace mpirepro::agent
