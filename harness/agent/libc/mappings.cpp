// Shared mappings, which are how ranks can touch the same memory.
#include "agent/sharing.hpp"
#include "agent/system.hpp"

#include <sys/mman.h>

namespace mpirepro::agent {

MPIREPRO_EXPORT void* mmap(void* hint, std::size_t bytes, int protection, int flags, int file,
                           off_t offset) noexcept {
    void* address = MPIREPRO_REAL(mmap)(hint, bytes, protection, flags, file, offset);
    if (controlled() != nullptr && address != MAP_FAILED && (flags & MAP_SHARED) != 0)
        note_shared_mapping(address, bytes, file, offset);
    return address;
}

MPIREPRO_EXPORT void* mmap64(void* hint, std::size_t bytes, int protection, int flags, int file,
                             off64_t offset) noexcept {
    return mmap(hint, bytes, protection, flags, file, offset);
}

MPIREPRO_EXPORT int munmap(void* address, std::size_t bytes) noexcept {
    if (controlled() != nullptr)
        note_unmapping(address, bytes);
    return MPIREPRO_REAL(munmap)(address, bytes);
}

} // namespace mpirepro::agent
