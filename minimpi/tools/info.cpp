// minimpi-info: starts the MPI library, and prints what it says about itself.
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <mpi.h>

namespace {

const char* name_thread_level(int level) {
    switch (level) {
    case MPI_THREAD_MULTIPLE: return "MPI_THREAD_MULTIPLE";
    case MPI_THREAD_SERIALIZED: return "MPI_THREAD_SERIALIZED";
    case MPI_THREAD_FUNNELED: return "MPI_THREAD_FUNNELED";
    default: return "MPI_THREAD_SINGLE";
    }
}

void print_facts(int thread_level) {
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    char processor[MPI_MAX_PROCESSOR_NAME];
    int length = 0, major = 0, minor = 0, ranks = 0;
    MPI_Get_library_version(library, &length);
    std::printf("Library:       %s\n", library);
    if (Dl_info loaded{}; dladdr(reinterpret_cast<void*>(&PMPI_Init), &loaded) != 0)
        std::printf("Loaded from:   %s\n", loaded.dli_fname);
    MPI_Get_version(&major, &minor);
    std::printf("MPI version:   %d.%d\n", major, minor);
    MPI_Abi_get_version(&major, &minor);
    std::printf("ABI version:   %d.%d\n", major, minor);
    std::printf("Thread level:  %s\n", name_thread_level(thread_level));
    MPI_Get_processor_name(processor, &length);
    std::printf("Processor:     %s\n", processor);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::printf("Ranks:         %d\n", ranks);
}

} // namespace

int main(int argc, char** argv) {
    if (argc > 1) {
        const bool help = std::strcmp(argv[1], "--help") == 0;
        std::fputs("Usage: minimpi-info\nStarts the MPI library and describes it.\n",
                   help ? stdout : stderr);
        return help ? 0 : 2;
    }
    int thread_level = 0, rank = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &thread_level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        print_facts(thread_level);
    MPI_Finalize();
}
