// Memory that some ranks share after MPI_Init: a range of the segment's file, beyond the segment.
//
// Ranges are never reused. The file is sparse, so one that is given up costs nothing.
#pragma once

#include <cstddef>
#include <cstdint>

namespace minimpi::transport {

class SharedBlock {
public:
    SharedBlock() = default;
    SharedBlock(const SharedBlock&) = delete;
    SharedBlock& operator=(const SharedBlock&) = delete;
    // In the rank that reserved it, this discards the contents for all.
    ~SharedBlock();

    // One rank reserves, and tells the others the offset, which is negative after a failure.
    std::int64_t reserve(std::int64_t bytes);
    // Then each rank maps it. False after a failure.
    bool map(std::int64_t offset, std::int64_t bytes);

    std::byte* data() const { return data_; }

private:
    std::byte* data_ = nullptr;
    std::int64_t bytes_ = 0;
    std::int64_t reserved_at_ = -1;
};

} // namespace minimpi::transport
