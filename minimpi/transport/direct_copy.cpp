// process_vm_readv and process_vm_writev, and the proof that a process id is the peer's.
#include "transport/direct_copy.hpp"

#include "core/process.hpp"
#include "transport/segment.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

namespace minimpi::transport {
namespace {

enum class Access : std::uint8_t { untried, works, fails };
std::array<Access, job::ranks_max> access_to;

// The original of what this rank shows in the segment.
Identity own_identity;

using CopyCall = decltype(&process_vm_readv);

bool copy_with(CopyCall call, pid_t peer, const void* theirs, const void* ours,
               std::uint64_t bytes) {
    const int programs_errno = errno;
    std::uint64_t done = 0;
    for (ssize_t copied = 1; done < bytes && copied > 0; done += copied > 0 ? copied : 0) {
        const iovec local{static_cast<char*>(const_cast<void*>(ours)) + done, bytes - done};
        const iovec remote{static_cast<char*>(const_cast<void*>(theirs)) + done, bytes - done};
        copied = call(peer, &local, 1, &remote, 1, 0);
    }
    errno = programs_errno;
    return done == bytes;
}

// A rank in another PID namespace shows an id that may be some other process's here.
bool is_who_it_says(const Identity& shown) {
    Identity original{};
    return copy_with(process_vm_readv, shown.process, shown.original, &original, sizeof original) &&
           original == shown;
}

bool copy_with_peer(CopyCall call, int peer, const void* theirs, const void* ours,
                    std::uint64_t bytes) {
    const Identity& identity = identity_of(peer);
    Access& access = access_to[peer];
    if (access == Access::untried && !is_who_it_says(identity))
        access = Access::fails;
    if (access != Access::fails)
        access =
            copy_with(call, identity.process, theirs, ours, bytes) ? Access::works : Access::fails;
    return access == Access::works;
}

} // namespace

bool offer_direct_copies() {
    // Under a scheduler, getpid() gives a made-up id.
    if (process.copies_directly && !own_identity.original)
        identity_of(process.rank) =
            own_identity = {&own_identity, static_cast<pid_t>(syscall(SYS_getpid)), process.rank};
    return process.copies_directly;
}

bool may_copy_directly(int peer) {
    return process.copies_directly && access_to[peer] != Access::fails;
}

bool copy_from_peer(int peer, const void* theirs, void* ours, std::uint64_t bytes) {
    if (peer != process.rank)
        return copy_with_peer(process_vm_readv, peer, theirs, ours, bytes);
    std::memmove(ours, theirs, bytes);
    return true;
}

bool copy_to_peer(int peer, void* theirs, const void* ours, std::uint64_t bytes) {
    return copy_with_peer(process_vm_writev, peer, theirs, ours, bytes);
}

} // namespace minimpi::transport
