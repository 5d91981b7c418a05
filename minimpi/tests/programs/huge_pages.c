// ranks: 2
// A buffer that direct copies keep using moves into a huge page, with every byte as it was. One
// that is used a few times does not.
#define _GNU_SOURCE
#include "check.h"

#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum { huge_bytes = 2 << 20, message_bytes = huge_bytes - 9000, madv_collapse = 25 };
enum { few_messages = 3, many_messages = 400 };

static int rank;

static char* map_one_region(void) {
    char* const mapped =
        mmap(NULL, 2UL * huge_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(mapped != MAP_FAILED);
    return memset(mapped + (-(uintptr_t)mapped % huge_bytes), 'a' + rank, huge_bytes);
}

static long kib_in_huge_pages(void) {
    static const char label[] = "AnonHugePages:";
    char line[256];
    long kib = 0;
    FILE* const usage = fopen("/proc/self/smaps_rollup", "r");
    while (usage && fgets(line, sizeof line, usage))
        if (strncmp(line, label, strlen(label)) == 0)
            kib = strtol(line + strlen(label), NULL, 10);
    CHECK(!usage || fclose(usage) == 0);
    return kib;
}

// Only where huge pages come on request does a move show.
static int expects_a_move(void) {
    char setting[64] = "";
    FILE* const file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "r");
    if (!file)
        return 0;
    CHECK(fgets(setting, sizeof setting, file) && fclose(file) == 0);
    cpu_set_t cores;
    const struct iovec own = {setting, 1};
    return ON_MINIMPI && strstr(setting, "[madvise]") && !getenv("MINIMPI_DIRECT_COPY") &&
           process_vm_readv(getpid(), &own, 1, &own, 1, 0) == 1 &&
           sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) >= 2 &&
           madvise(map_one_region(), huge_bytes, madv_collapse) == 0;
}

static void pass(char* message, int times) {
    for (int i = 0; i < times; ++i) {
        if (rank == 0)
            MPI_Send(message, message_bytes, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
        else
            MPI_Recv(message, message_bytes, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int is_move_expected = expects_a_move();
    char* const region = map_one_region();
    const long kib_at_first = kib_in_huge_pages();
    pass(region + 1, few_messages);
    CHECK(!is_move_expected || kib_in_huge_pages() == kib_at_first);
    pass(region + 1, many_messages);
    CHECK(!is_move_expected || kib_in_huge_pages() == kib_at_first + (huge_bytes >> 10));
    for (int i = 0; i < huge_bytes; ++i)
        CHECK(region[i] == (i >= 1 && i <= message_bytes ? 'a' : 'a' + rank));
    return MPI_Finalize();
}
