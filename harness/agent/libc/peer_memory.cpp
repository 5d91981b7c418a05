// minimpi moves long data in other steps where it may not reach a peer's memory. Many containers
// refuse those calls, and a schedule from one must replay on a laptop: so /proc stands in for them.
#include "agent/job.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

bool needs_stand_in(ssize_t result, unsigned long locals, unsigned long remotes) {
    return result < 0 && (errno == EPERM || errno == ENOSYS) && controlled() != nullptr &&
           locals == 1 && remotes == 1;
}

ssize_t copy_through_proc(pid_t process, int mode, const iovec& local, const iovec& remote) {
    std::array<char, 32> path{};
    std::snprintf(path.data(), path.size(), "/proc/%d/mem", process);
    const int memory = open(path.data(), mode | O_CLOEXEC);
    if (memory < 0)
        return -1;
    const std::size_t bytes = std::min(local.iov_len, remote.iov_len);
    const auto place = reinterpret_cast<off_t>(remote.iov_base);
    const ssize_t copied = mode == O_RDONLY ? pread(memory, local.iov_base, bytes, place)
                                            : pwrite(memory, local.iov_base, bytes, place);
    close(memory);
    return copied;
}

} // namespace

MPIREPRO_EXPORT ssize_t process_vm_readv(pid_t process, const iovec* local, unsigned long locals,
                                         const iovec* remote, unsigned long remotes,
                                         unsigned long flags) noexcept {
    const ssize_t result =
        MPIREPRO_REAL(process_vm_readv)(process, local, locals, remote, remotes, flags);
    return needs_stand_in(result, locals, remotes)
               ? copy_through_proc(process, O_RDONLY, *local, *remote)
               : result;
}

MPIREPRO_EXPORT ssize_t process_vm_writev(pid_t process, const iovec* local, unsigned long locals,
                                          const iovec* remote, unsigned long remotes,
                                          unsigned long flags) noexcept {
    const ssize_t result =
        MPIREPRO_REAL(process_vm_writev)(process, local, locals, remote, remotes, flags);
    return needs_stand_in(result, locals, remotes)
               ? copy_through_proc(process, O_WRONLY, *local, *remote)
               : result;
}

} // namespace mpirepro::agent
