// Shared mappings, which are how ranks can touch the same memory.
#include "agent/reset/kept_segment.hpp"
#include "agent/sharing.hpp"
#include "agent/system.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace mpirepro::agent {

MPIREPRO_EXPORT void* mmap(void* hint, std::size_t bytes, int protection, int flags, int file,
                           off_t offset) noexcept {
    const bool may_be_kept = controlled() != nullptr && hint == nullptr && flags == MAP_SHARED &&
                             protection == (PROT_READ | PROT_WRITE);
    void* address = may_be_kept ? kept_mapping_of(file, offset, bytes) : nullptr;
    if (address == nullptr)
        address = MPIREPRO_REAL(mmap)(hint, bytes, protection, flags, file, offset);
    if (controlled() != nullptr && address != MAP_FAILED && (flags & MAP_SHARED) != 0)
        note_shared_mapping(address, bytes, file, offset);
    return address;
}

MPIREPRO_EXPORT void* mmap64(void* hint, std::size_t bytes, int protection, int flags, int file,
                             off64_t offset) noexcept {
    return mmap(hint, bytes, protection, flags, file, offset);
}

// Each rank sizes the segment, and a call that is watched costs a signal.
MPIREPRO_EXPORT int ftruncate(int file, off_t bytes) noexcept {
    if (controlled() != nullptr && is_kept_segment(file, static_cast<std::size_t>(bytes)))
        return 0;
    return MPIREPRO_REAL(ftruncate)(file, bytes);
}

MPIREPRO_EXPORT int munmap(void* address, std::size_t bytes) noexcept {
    if (controlled() != nullptr)
        note_unmapping(address, bytes);
    return is_kept_mapping(address, bytes) ? 0 : MPIREPRO_REAL(munmap)(address, bytes);
}

} // namespace mpirepro::agent
