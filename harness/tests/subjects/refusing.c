// Usage: refusing personality|ptrace COMMAND...
// Runs a command for which those system calls fail, as they do in many containers.
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuse(unsigned call) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0 &&
           syscall(call, -1, 0, 0, 0, 0, 0) == -1 && errno == EPERM;
}

int main(int argc, char** argv) {
    if (argc > 2 &&
        (strcmp(argv[1], "personality") == 0
             ? refuse(SYS_personality)
             : refuse(SYS_ptrace) && refuse(SYS_process_vm_readv) && refuse(SYS_process_vm_writev)))
        execvp(argv[2], argv + 2);
    perror("refusing");
    return 127;
}
