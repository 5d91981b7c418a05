// The system calls that name files, and the seccomp filter that hands them to the harness.
#include "files/call_table.hpp"

#include "base/processor.hpp"
#include "base/steady_ids.hpp"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <utime.h>

namespace mpirepro::files {
namespace {

// The last call of Linux 5.17. Later ones may change files in ways that the table lacks.
constexpr std::uint32_t last_known_call = 450;

constexpr CallForm call_forms[] = {
    {SYS_openat, Action::open, "dpFm"},
    {SYS_newfstatat, Action::inspect, "dpof", sizeof(struct stat)},
    {SYS_statx, Action::inspect, "dpf-o", sizeof(struct statx)},
    {SYS_statfs, Action::inspect, "po", sizeof(struct statfs)},
    {SYS_faccessat, Action::inspect, "dp"},
    {SYS_faccessat2, Action::inspect, "dp-f"},
    {SYS_readlinkat, Action::inspect, "dnos"},
    {SYS_getxattr, Action::inspect, "ptos"},
    {SYS_lgetxattr, Action::inspect, "ntos"},
    {SYS_listxattr, Action::inspect, "pos"},
    {SYS_llistxattr, Action::inspect, "nos"},
    {SYS_truncate, Action::alter, "p"},
    {SYS_fchmod, Action::alter, "D"},
    {SYS_fchmodat, Action::alter, "dp"},
    {SYS_fchown, Action::alter, "D"},
    {SYS_fchownat, Action::alter, "dp--f"},
    {SYS_utimensat, Action::alter, "dpif", 2 * sizeof(timespec)},
    {SYS_setxattr, Action::alter, "ptis"},
    {SYS_lsetxattr, Action::alter, "ntis"},
    {SYS_fsetxattr, Action::alter, "Dtis"},
    {SYS_removexattr, Action::alter, "pt"},
    {SYS_lremovexattr, Action::alter, "nt"},
    {SYS_fremovexattr, Action::alter, "Dt"},
    {SYS_mkdirat, Action::create, "dnm"},
    {SYS_symlinkat, Action::create, "tdn"},
    {SYS_mknodat, Action::make_endpoint, "dn"},
    {SYS_bind, Action::make_endpoint, "-is"},
    {SYS_unlinkat, Action::remove, "dnf"},
    {SYS_renameat, Action::rename, "dndn"},
    {SYS_renameat2, Action::rename, "dndnF"},
    {SYS_linkat, Action::link, "dndnf"},
    {SYS_chdir, Action::enter, "p"},
    {SYS_execve, Action::enter, "p"},
    {SYS_execveat, Action::enter, "dp--f"},
    {SYS_inotify_add_watch, Action::enter, "-p"},
    {SYS_getdents64, Action::list, "Dos"},
    {SYS_getcwd, Action::name_directory, "os"},
#ifdef SYS_open // newer processors have only the forms that take a folder
    {SYS_open, Action::open, "pFm"},
    {SYS_creat, Action::open, "pm"},
    {SYS_stat, Action::inspect, "po", sizeof(struct stat)},
    {SYS_lstat, Action::inspect, "no", sizeof(struct stat)},
    {SYS_access, Action::inspect, "p"},
    {SYS_readlink, Action::inspect, "nos"},
    {SYS_chmod, Action::alter, "p"},
    {SYS_chown, Action::alter, "p"},
    {SYS_lchown, Action::alter, "n"},
    {SYS_utime, Action::alter, "pi", sizeof(utimbuf)},
    {SYS_utimes, Action::alter, "pi", 2 * sizeof(timeval)},
    {SYS_futimesat, Action::alter, "dpi", 2 * sizeof(timeval)},
    {SYS_mkdir, Action::create, "nm"},
    {SYS_symlink, Action::create, "tn"},
    {SYS_mknod, Action::make_endpoint, "n"},
    {SYS_unlink, Action::remove, "n"},
    {SYS_rmdir, Action::remove, "n"},
    {SYS_rename, Action::rename, "nn"},
    {SYS_link, Action::link, "nn"},
#endif
    // These reach us only with a rank's steady id, which means nothing to the kernel.
    {SYS_kill, Action::name_process, "P"},
    {SYS_tkill, Action::name_process, "P"},
    {SYS_tgkill, Action::name_process, "P"},
    {SYS_rt_sigqueueinfo, Action::name_process, "P"},
    {SYS_pidfd_open, Action::name_process, "P"},
    {SYS_getpgid, Action::name_process, "P"},
    {SYS_setpgid, Action::name_process, "P"},
    {SYS_getpriority, Action::name_process, "-P"},
    {SYS_setpriority, Action::name_process, "-P"},
    {SYS_sched_getscheduler, Action::name_process, "P"},
    {SYS_sched_setscheduler, Action::name_process, "P"},
    {SYS_sched_getparam, Action::name_process, "P"},
    {SYS_sched_setparam, Action::name_process, "P"},
    {SYS_getsid, Action::name_process, "P"},
    {SYS_prlimit64, Action::name_process, "P"},
    {SYS_process_vm_readv, Action::name_process, "P"},
    {SYS_process_vm_writev, Action::name_process, "P"},
};

// Callers of these expect kernels without them, and then use the calls above.
constexpr long absent_calls[] = {SYS_openat2, SYS_io_uring_setup, SYS_open_by_handle_at};

constexpr sock_filter load_word(std::size_t offset) {
    return {BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)};
}

// Its low half, on a little-endian machine.
constexpr sock_filter load_argument(std::size_t index) {
    return load_word(offsetof(seccomp_data, args) + index * sizeof(std::uint64_t));
}

constexpr sock_filter skip_unless(std::uint16_t test, long value, std::size_t count) {
    return {static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), 0, static_cast<std::uint8_t>(count),
            static_cast<std::uint32_t>(value)};
}

constexpr sock_filter allow_call{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
constexpr sock_filter hand_over_call{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_USER_NOTIF};
constexpr sock_filter deny_call{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS};

std::vector<sock_filter> rule_for(const CallForm& form) {
    if (form.action == Action::name_process)
        return {load_argument(form.arguments.find('P')), skip_unless(BPF_JGE, first_steady_id, 1),
                skip_unless(BPF_JGE, steady_ids_end, 1), allow_call, hand_over_call};
    // This is how glibc spells fstat.
    if (form.action == Action::inspect && form.arguments.find('f') != std::string_view::npos)
        return {load_argument(form.arguments.find('f')), skip_unless(BPF_JSET, AT_EMPTY_PATH, 1),
                allow_call, hand_over_call};
    return {hand_over_call};
}

} // namespace

const CallForm* form_of(const seccomp_data& call) {
    const CallForm* form = std::ranges::find(call_forms, call.nr, &CallForm::number);
    return call.arch == processor::audit_architecture && form != std::end(call_forms) ? form
                                                                                      : nullptr;
}

// The kernel sees that all other calls are allowed whatever their arguments, and skips the filter.
std::vector<sock_filter> build_filter() {
    std::vector<sock_filter> filter{
        load_word(offsetof(seccomp_data, arch)),
        {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, processor::audit_architecture},
        hand_over_call,
        load_word(offsetof(seccomp_data, nr)),
        skip_unless(BPF_JGT, last_known_call, 1),
        deny_call};
    for (const long number : absent_calls)
        filter.insert(filter.end(), {skip_unless(BPF_JEQ, number, 1), deny_call});
    for (const CallForm& form : call_forms) {
        const std::vector<sock_filter> rule = rule_for(form);
        filter.push_back(skip_unless(BPF_JEQ, form.number, rule.size()));
        filter.insert(filter.end(), rule.begin(), rule.end());
    }
    filter.push_back(allow_call);
    return filter;
}

} // namespace mpirepro::files
