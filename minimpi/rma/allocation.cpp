// Allocates memory on the program's behalf.
#include "rma/allocation.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace minimpi::rma {

std::size_t alignment_from(const Hints& hints) {
    const std::string* hint = hints.find("mpi_minimum_memory_alignment");
    const std::size_t alignment = hint ? std::strtoul(hint->c_str(), nullptr, 10) : 0;
    if (hint && !std::has_single_bit(alignment))
        fail(MPI_ERR_INFO_VALUE, "the alignment \"%s\" is not a power of two", hint->c_str());
    return alignment;
}

void* allocate_memory(std::int64_t bytes, const Hints& hints) {
    require(bytes >= 0, MPI_ERR_SIZE, "the size is negative");
    const std::size_t alignment = alignment_from(hints);
    const std::size_t length = std::max<std::int64_t>(bytes, 1);
    void* memory = nullptr;
    if (alignment <= alignof(std::max_align_t))
        memory = std::calloc(length, 1);
    else if (posix_memalign(&memory, alignment, length) == 0)
        std::memset(memory, 0, length);
    if (!memory)
        fail(MPI_ERR_NO_MEM, "cannot allocate %ld bytes", bytes);
    return memory;
}

} // namespace minimpi::rma
