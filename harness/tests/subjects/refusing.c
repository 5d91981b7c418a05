// Usage: refusing personality|ptrace|rename COMMAND...
// Runs a command for which those system calls fail, as they do in many containers. A rename kills
// it instead: that is the moment at which a file is written but has no name.
#include "../../../minimpi/tests/programs/refuse.h"

#include <stdio.h>
#include <string.h>

static int take_away(const char* calls) {
    if (strcmp(calls, "personality") == 0)
        return refuse(SYS_personality);
    if (strcmp(calls, "ptrace") == 0)
        return refuse(SYS_ptrace) && refuse(SYS_process_vm_readv) && refuse(SYS_process_vm_writev);
    return
#ifdef SYS_rename
        filter_call(SYS_rename, SECCOMP_RET_KILL_PROCESS) &&
#endif
        filter_call(SYS_renameat, SECCOMP_RET_KILL_PROCESS) &&
        filter_call(SYS_renameat2, SECCOMP_RET_KILL_PROCESS);
}

int main(int argc, char** argv) {
    if (argc > 2 && take_away(argv[1]))
        execvp(argv[2], argv + 2);
    perror("refusing");
    return 127;
}
