// The descriptors that the server inherited, which each run must find as the first one did.
#include "agent/descriptors.hpp"

#include "agent/job.hpp"
#include "agent/proc_file.hpp"

#include <cstdio>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

constexpr int inherited_descriptors_max = 256; // shells keep below this

struct InheritedFile {
    int descriptor;
    off_t position;
    bool is_wrappers_input;
    bool is_new_output;
};
List<InheritedFile, inherited_descriptors_max> inherited_files;
int no_input = -1; // open if standard input is the harness's, which only rank 0 gets

// A pipe can be read only once, so a file takes its place.
bool replace_pipe(int descriptor) {
    // The harness reads this if it tires of waiting for us.
    block->reason.assign("a wrapper gives the program a pipe that does not end, so runs cannot get "
                         "the same input. Give it a file instead");
    const int file = memfd_create("input", 0);
    std::array<char, 1U << 16U> piece{};
    off_t size = 0;
    for (ssize_t count = 0; (count = read(descriptor, piece.data(), piece.size())) > 0;
         size += count)
        if (static_cast<std::size_t>(size + count) > input_bytes_max ||
            pwrite(file, piece.data(), static_cast<std::size_t>(count), size) != count)
            return false;
    dup2(file, descriptor);
    close(file);
    block->reason.assign("");
    return true;
}

} // namespace

bool note_descriptors() {
    bool has_harness_input = false;
    for (int descriptor = 0; descriptor < inherited_descriptors_max; ++descriptor) {
        struct stat status{};
        if (fstat(descriptor, &status) != 0)
            continue;
        const int flags = fcntl(descriptor, F_GETFL);
        const bool is_harness_input = status.st_ino == block->input_inode;
        const bool is_wrappers_input = !is_harness_input && (flags & O_ACCMODE) == O_RDONLY;
        has_harness_input |= is_harness_input && descriptor == STDIN_FILENO;
        if (S_ISFIFO(status.st_mode) && is_wrappers_input) {
            if (!replace_pipe(descriptor))
                return false;
        } else if (!S_ISREG(status.st_mode) || (flags & O_APPEND) != 0) {
            continue;
        }
        const off_t position = lseek(descriptor, 0, SEEK_CUR);
        inherited_files.push({descriptor, position, is_wrappers_input,
                              (flags & O_ACCMODE) == O_WRONLY && position == status.st_size});
    }
    if (has_harness_input)
        no_input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return true;
}

void rewind_descriptors() {
    for (const InheritedFile& file : inherited_files.view()) {
        lseek(file.descriptor, file.position, SEEK_SET);
        if (file.is_new_output && ftruncate(file.descriptor, file.position) != 0)
            std::perror("mpirepro cannot empty the wrapper's output file");
    }
}

void withhold_input(int rank) {
    if (rank != 0 && no_input >= 0)
        dup2(no_input, STDIN_FILENO);
}

// Under mpiexec each rank would run the wrapper, and so read its input for itself.
void separate_descriptors(int rank) {
    if (rank == 0)
        return;
    for (const InheritedFile& file : inherited_files.view()) {
        if (!file.is_wrappers_input)
            continue;
        const int own = open(link_of_descriptor(file.descriptor).data(), O_RDONLY);
        if (own < 0)
            continue;
        lseek(own, file.position, SEEK_SET);
        dup2(own, file.descriptor);
        close(own);
    }
}

} // namespace mpirepro::agent
