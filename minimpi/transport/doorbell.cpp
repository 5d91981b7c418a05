// The doorbell of each rank: a futex, or the scheduler's stand-in for one.
#include "transport/doorbell.hpp"

#include "control/seams.hpp"
#include "core/process.hpp"
#include "transport/segment.hpp"
#include "transport/transport.hpp"

#include <climits>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace minimpi::transport {
namespace {

[[gnu::noinline]] void wake_sleepers(int rank) {
    Doorbell& doorbell = doorbell_of(rank);
    ++doorbell.rings;
    if (control::attached())
        control::hooks->wake(rank);
    else
        syscall(SYS_futex, &doorbell.rings, FUTEX_WAKE, INT_MAX);
}

} // namespace

Sleeper::Sleeper() {
    Doorbell& doorbell = doorbell_of(process.rank);
    ++doorbell.sleepers;
    rings_seen_ = doorbell.rings;
}

Sleeper::~Sleeper() {
    --doorbell_of(process.rank).sleepers;
}

bool Sleeper::sleep(control::Patience patience) const {
    const auto* rings = reinterpret_cast<const std::uint32_t*>(&doorbell_of(process.rank).rings);
    if (control::attached())
        return control::hooks->sleep(rings, rings_seen_, patience);
    syscall(SYS_futex, rings, FUTEX_WAIT, rings_seen_, nullptr);
    return false;
}

void ring_doorbell(int rank) {
    if (doorbell_of(rank).sleepers != 0) [[unlikely]]
        wake_sleepers(rank);
}

} // namespace minimpi::transport
