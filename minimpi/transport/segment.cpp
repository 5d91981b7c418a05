// Maps the shared segment, and knows where everything in it lies.
//
//     | counters | for each rank: doorbell, identity, core; inbox | rank 0's part | rank 1's ...
//     a part:  | a fastbox to each rank | fragments |
//
// Only pages that are touched take memory, and what MPI_Init touches lies together at the front.
#include "transport/segment.hpp"

#include "control/seams.hpp"
#include "core/error.hpp"
#include "core/process.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <mpi.h>
#include <sys/mman.h>
#include <unistd.h>

namespace minimpi::transport {
namespace {

// A rank that talks to every other touches twice this much, until rings reach their least size.
constexpr std::uint32_t ring_bytes_per_rank = 1024 * 1024;
constexpr std::uint32_t ring_bytes_min = 2 * 1024;
// A search clears every page that a run has touched, and on one core a long ring gains nothing.
constexpr std::uint32_t scheduled_ring_bytes_max = 128 * 1024;
constexpr std::uint32_t fragment_stride = sizeof(Fragment) + fragment_payload_bytes;

std::byte* segment_base = nullptr;
std::uint32_t fastbox_stride = 0;
std::size_t parts_offset = 0;
std::size_t part_bytes = 0;

std::size_t doorbell_offset(int rank) {
    return line_bytes + 2 * line_bytes * rank;
}

std::size_t inbox_offset(int rank) {
    return doorbell_offset(rank) + line_bytes;
}

std::size_t segment_bytes() {
    return parts_offset + part_bytes * process.size;
}

void lay_out_segment() {
    const std::uint32_t share = std::bit_floor(ring_bytes_per_rank / std::max(process.size - 1, 1));
    const std::uint32_t most = control::attached() ? scheduled_ring_bytes_max : ring_bytes_per_rank;
    fastbox_stride = sizeof(Fastbox) + std::clamp(share, ring_bytes_min, most);
    parts_offset = doorbell_offset(process.size);
    part_bytes = own_fragment(fragments_per_rank).offset;
}

} // namespace

void map_segment() {
    lay_out_segment();
    const int file = process.segment_fd;
    if (file >= 0 && ftruncate(file, static_cast<off_t>(segment_bytes())) != 0)
        fail(MPI_ERR_OTHER, "cannot size the shared segment (%s is %d): %s", job::segment_variable,
             file, std::strerror(errno));
    void* base = mmap(nullptr, segment_bytes(), PROT_READ | PROT_WRITE,
                      file >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, file, 0);
    if (base == MAP_FAILED)
        fail(MPI_ERR_NO_MEM, "cannot map the shared segment: %s", std::strerror(errno));
    segment_base = static_cast<std::byte*>(base);
}

void unmap_segment() {
    if (segment_base)
        munmap(segment_base, segment_bytes());
    segment_base = nullptr;
}

std::int64_t file_bytes_at_start() {
    return static_cast<std::int64_t>(segment_bytes());
}

std::atomic<std::int64_t>& file_bytes_added() {
    return *reinterpret_cast<std::atomic<std::int64_t>*>(segment_base + sizeof(std::int64_t));
}

std::uint32_t ring_bytes() {
    return fastbox_stride - sizeof(Fastbox);
}

std::atomic<std::uint32_t>& meeting_arrivals() {
    return *reinterpret_cast<std::atomic<std::uint32_t>*>(segment_base);
}

Inbox& inbox_of(int rank) {
    return *reinterpret_cast<Inbox*>(segment_base + inbox_offset(rank));
}

Doorbell& doorbell_of(int rank) {
    return *reinterpret_cast<Doorbell*>(segment_base + doorbell_offset(rank));
}

Identity& identity_of(int rank) {
    return *reinterpret_cast<Identity*>(segment_base + doorbell_offset(rank) + line_bytes / 2);
}

std::atomic<std::int32_t>& last_core_of(int rank) {
    return *reinterpret_cast<std::atomic<std::int32_t>*>(&identity_of(rank) + 1);
}

Place own_fastbox_to(int peer) {
    return {fastbox_stride * peer, process.rank};
}

Place own_fragment(std::uint32_t index) {
    return {fastbox_stride * process.size + fragment_stride * index, process.rank};
}

void* translate(Place place) {
    return segment_base + parts_offset + part_bytes * place.owner + place.offset;
}

} // namespace minimpi::transport
