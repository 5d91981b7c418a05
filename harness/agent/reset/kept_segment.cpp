// minimpi's shared segment. Ranks that are reset keep it mapped, which saves most page faults.
#include "agent/reset/kept_segment.hpp"

#include "agent/reset/rank_reset.hpp"
#include "agent/run_block.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <span>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace mpirepro::agent {
namespace {

// Pages that one run touched would otherwise be cleared after every later run.
constexpr off_t kept_segment_bytes_max = off_t{16} << 20U;

int segment_file = -1;
std::span<std::byte> kept_segment;
std::size_t* mapped_segment_bytes = nullptr; // shared: what the ranks of an earlier run mapped

// Runs only add pages, so the list holds while their number stays the same.
constinit List<std::span<std::byte>, kept_segment_bytes_max / 4'096> touched_ranges;
constexpr blkcnt_t not_listed = -1;
blkcnt_t blocks_when_listed = not_listed;

// False if they are too many to keep, or cannot be found.
bool list_touched_ranges(blkcnt_t blocks) {
    blocks_when_listed = not_listed;
    touched_ranges.size = 0;
    off_t touched = 0;
    for (off_t begin = 0, end = 0; (begin = lseek(segment_file, end, SEEK_DATA)) >= 0;) {
        end = lseek(segment_file, begin, SEEK_HOLE);
        touched += end - begin;
        if (end < begin || touched > kept_segment_bytes_max)
            return false;
        touched_ranges.push(kept_segment.subspan(static_cast<std::size_t>(begin),
                                                 static_cast<std::size_t>(end - begin)));
    }
    if (blocks * S_BLKSIZE == touched)
        blocks_when_listed = blocks;
    return errno == ENXIO;
}

} // namespace

void prepare_segment() {
    mapped_segment_bytes = map_shared<std::size_t>();
}

int create_segment(bool keep_mapped) {
    segment_file = memfd_create("minimpi", 0);
    const std::size_t bytes = *mapped_segment_bytes;
    if (keep_mapped && bytes > 0 && ftruncate(segment_file, static_cast<off_t>(bytes)) == 0)
        if (void* address =
                mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, segment_file, 0);
            address != MAP_FAILED)
            kept_segment = {static_cast<std::byte*>(address), bytes};
    return segment_file;
}

bool clear_segment() {
    const auto size = static_cast<off_t>(kept_segment.size());
    struct stat status{};
    if (fstat(segment_file, &status) != 0)
        return false;
    if (status.st_size != size &&
        (ftruncate(segment_file, size) != 0 || fstat(segment_file, &status) != 0))
        return false;
    if (status.st_blocks != blocks_when_listed && !list_touched_ranges(status.st_blocks))
        return fallocate(segment_file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, size) == 0;
    for (const std::span<std::byte> range : touched_ranges.view())
        std::memset(range.data(), 0, range.size());
    return true;
}

void close_segment() {
    blocks_when_listed = not_listed;
    if (const std::span kept = std::exchange(kept_segment, {}); !kept.empty())
        munmap(kept.data(), kept.size());
    close(std::exchange(segment_file, -1));
}

// While a reset is possible, the program has not given the descriptor another meaning.
bool is_kept_segment(int file, std::size_t bytes) {
    return file == segment_file && reset_state->possible && !kept_segment.empty() &&
           bytes == kept_segment.size();
}

void* kept_mapping_of(int file, off_t offset, std::size_t bytes) {
    if (file != segment_file || offset != 0)
        return nullptr;
    *mapped_segment_bytes = bytes;
    return is_kept_segment(file, bytes) ? kept_segment.data() : nullptr;
}

bool is_kept_mapping(const void* address, std::size_t bytes) {
    return !kept_segment.empty() && address == kept_segment.data() && bytes == kept_segment.size();
}

} // namespace mpirepro::agent
