// Grows the segment's file, and maps parts of it.
#include "transport/shared_block.hpp"

#include "core/process.hpp"
#include "transport/segment.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace minimpi::transport {
namespace {

std::int64_t in_whole_pages(std::int64_t bytes) {
    const std::int64_t page_bytes = getpagesize();
    return (bytes + page_bytes - 1) / page_bytes * page_bytes;
}

// A sparse file accepts any size, and the job would die once it touched too much.
bool exceeds_machine(std::int64_t bytes) {
    struct sysinfo machine{};
    return sysinfo(&machine) == 0 && static_cast<std::uint64_t>(bytes) / machine.mem_unit >
                                         machine.totalram + machine.totalswap;
}

} // namespace

SharedBlock::~SharedBlock() {
    if (data_)
        munmap(data_, bytes_);
    if (reserved_at_ >= 0)
        fallocate(process.segment_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, reserved_at_,
                  in_whole_pages(bytes_));
}

std::int64_t SharedBlock::reserve(std::int64_t bytes) {
    if (exceeds_machine(bytes))
        return -1;
    // A process that was started alone has no file, and nobody to share with.
    if (process.segment_fd < 0 || bytes == 0)
        return 0;
    const std::int64_t length = in_whole_pages(bytes);
    const std::int64_t offset =
        in_whole_pages(file_bytes_at_start()) + file_bytes_added().fetch_add(length);
    // Unlike ftruncate, this cannot undo another rank's growth.
    if (fallocate(process.segment_fd, 0, offset + length - 1, 1) != 0)
        return -1;
    bytes_ = bytes;
    return reserved_at_ = offset;
}

bool SharedBlock::map(std::int64_t offset, std::int64_t bytes) {
    if (bytes == 0)
        return true;
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                         process.segment_fd < 0 ? MAP_SHARED | MAP_ANONYMOUS : MAP_SHARED,
                         process.segment_fd, offset);
    if (address == MAP_FAILED)
        return false;
    data_ = static_cast<std::byte*>(address);
    bytes_ = bytes;
    return true;
}

} // namespace minimpi::transport
