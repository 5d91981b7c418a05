// What a rank's system calls change in the kernel during one run, and how that is undone.
//
// Only calls that are listed here are known to be safe. The content of files, and the positions of
// inherited descriptors, are put back for forked runs too, and so are no concern here.
#include "agent/reset/kernel_state.hpp"

#include "agent/reset/memory_image.hpp"
#include "agent/run_block.hpp"
#include "agent/system.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/statfs.h>

namespace mpirepro::agent {
namespace {

// clang-format off
constexpr long traceless_calls[] = {
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_fallocate, SYS_fstat, SYS_newfstatat, SYS_statx,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_mkdirat, SYS_unlinkat,
    SYS_renameat, SYS_renameat2,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getcpu, SYS_sched_getaffinity, SYS_getrandom, SYS_clock_gettime,
    SYS_clock_getres, SYS_getrusage, SYS_sched_yield, SYS_membarrier, SYS_process_vm_readv,
    SYS_process_vm_writev,
#ifdef SYS_open // newer processors have only the forms that take a folder
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
#endif
};
// clang-format on

// These are restored with the rest of memory.
long first_break = 0;
bool break_has_moved = false;
constinit List<int, 64> opened_descriptors;
constinit List<AddressRange, 64> mapped_ranges; // some may have been unmapped since

bool was_opened_in_run(long descriptor) {
    return std::ranges::count(opened_descriptors.view(), static_cast<int>(descriptor)) > 0;
}

bool was_mapped_in_run(long start, long bytes) {
    return std::ranges::any_of(mapped_ranges.view(), [&](const AddressRange& range) {
        return range.holds(AddressRange::of(start, bytes));
    });
}

bool note_mapping(long start, long bytes) {
    return was_mapped_in_run(start, bytes) || mapped_ranges.push(AddressRange::of(start, bytes));
}

// Writing to a file under /proc can change the process itself.
bool note_descriptor(long descriptor, long flags) {
    struct statfs system{};
    if ((flags & O_ACCMODE) != O_RDONLY &&
        (fstatfs(static_cast<int>(descriptor), &system) != 0 || system.f_type == PROC_SUPER_MAGIC))
        return false;
    return opened_descriptors.push(static_cast<int>(descriptor));
}

} // namespace

void note_kernel_state() {
    first_break = kernel_call(SYS_brk);
}

bool can_undo(const processor::SystemCall& call) {
    const auto& [a, b, c, d, e, f] = call.arguments;
    switch (call.number) {
    case SYS_openat: return true;
    case SYS_close: return was_opened_in_run(a);
    case SYS_fcntl: return b == F_GETFL || b == F_GETFD;
    case SYS_ioctl: return b == TCGETS;
    case SYS_futex: return (b & FUTEX_CMD_MASK) == FUTEX_WAKE;
    case SYS_prlimit64: return c == 0;
    case SYS_prctl: return a == PR_SET_PTRACER;
    case SYS_brk: return a == 0 || a >= first_break;
    case SYS_mmap:
        return (d & (MAP_GROWSDOWN | MAP_HUGETLB)) == 0 &&
               ((d & MAP_FIXED) == 0 || was_mapped_in_run(a, b));
    case SYS_mremap: return (d & ~MREMAP_MAYMOVE) == 0 && was_mapped_in_run(a, b);
    case SYS_munmap:
    case SYS_mprotect:
    case SYS_madvise: return was_mapped_in_run(a, b);
    default: return std::ranges::count(traceless_calls, call.number) > 0;
    }
}

bool note_system_call(const processor::SystemCall& call, long result) {
    const auto& [a, b, c, d, e, f] = call.arguments;
    if (result < 0)
        return true;
    switch (call.number) {
    case SYS_openat: return note_descriptor(result, c);
    case SYS_close:
        opened_descriptors.size -=
            std::ranges::remove(opened_descriptors.view(), static_cast<int>(a)).size();
        return true;
    case SYS_brk: break_has_moved = result != first_break; return true;
    case SYS_mmap: return note_mapping(result, b);
    case SYS_mremap: return note_mapping(result, c);
    default: return true;
    }
}

void undo_system_calls() {
    for (const int descriptor : opened_descriptors.view())
        kernel_call(SYS_close, descriptor);
    for (const AddressRange& range : mapped_ranges.view())
        kernel_call(SYS_munmap, static_cast<long>(range.begin),
                    static_cast<long>(range.end - range.begin));
    if (break_has_moved)
        kernel_call(SYS_brk, first_break);
}

} // namespace mpirepro::agent
