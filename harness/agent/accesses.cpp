// Pre-emption in instrumented code: the compiler calls in before every memory access.
#include "agent/misuse.hpp"
#include "agent/scheduler.hpp"
#include "agent/sharing.hpp"
#include "agent/spin_watch.hpp"
#include "agent/story.hpp"

#define MINIMPI_ON_ACCESS(address, size, kind)                                                     \
    mpirepro::agent::on_access(address, size, kind, __builtin_return_address(0))

namespace minimpi::control {
enum class AccessKind : std::uint8_t;
}
namespace mpirepro::agent {
inline static void on_access(const void* address, std::size_t size,
                             minimpi::control::AccessKind kind, const void* site);
}

#include "control/compiler_hooks.hpp"

namespace mpirepro::agent {

[[gnu::noinline]] static void on_seen_access(Thread& self, const void* address, std::size_t size,
                                             minimpi::control::AccessKind kind, const void* site) {
    using enum minimpi::control::AccessKind;
    const bool writes = kind != read && kind != read_range && kind != atomic_read;
    block->outcome.instrumented = true;

    if (const std::uint64_t location = shareable_location(self, address); location != 0) {
        if (meet_site(site)) {
            align_spin_watch(self, site);
            const Point access{writes ? PointKind::write : PointKind::read, site, location};
            reach(self, access);
            if (story_is_wanted())
                tell_access(self, access, address, size);
        }
        note_access(self, location, writes, site);
    }
    if (access_watcher != nullptr && self.mpi_depth == 0 && kind < atomic_read) {
        ++self.shields;
        access_watcher(address, size, writes, site);
        --self.shields;
    }
    watch_for_spinning(self, address, size, site);

    // libc is not clean under the alignment check, so it is on only for an access that must trap.
    // A range may be copied by any instructions, and is never misaligned.
    if (block->plan.strict_alignment && kind != read_range && kind != write_range &&
        reinterpret_cast<std::uintptr_t>(address) % std::min(size, sizeof(void*)) != 0)
        processor::trap_misaligned_accesses(true);
}

// Many accesses are those of the misuse checks, which go no further than this.
[[gnu::always_inline]] inline static void on_access(const void* address, std::size_t size,
                                                    minimpi::control::AccessKind kind,
                                                    const void* site) {
    if (Thread* self = controlled(); self != nullptr && size != 0 && self->shields == 0)
        on_seen_access(*self, address, size, kind, site);
}

} // namespace mpirepro::agent
