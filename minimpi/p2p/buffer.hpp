// The memory that a message comes from or goes to, seen as a run of packed bytes.
#pragma once

#include "transport/transport.hpp"

#include <memory>

namespace minimpi {
struct Datatype;
}

namespace minimpi::p2p {

class Buffer {
public:
    Buffer() = default;
    Buffer(const void* start, std::uint64_t bytes)
        : base_(const_cast<void*>(start)), bytes_(bytes) {}
    Buffer(const void* base, std::int64_t count, const Datatype& type);

    std::uint64_t bytes() const { return bytes_; }
    // The program's datatype, or null for raw bytes.
    const Datatype* type() const { return type_; }
    const void* base() const { return base_; }
    const Datatype* layout() const { return layout_; }
    // Null unless the bytes lie in one run.
    std::byte* run() const { return layout_ ? nullptr : static_cast<std::byte*>(base_); }
    void read(std::uint64_t offset, std::span<std::byte> out) const;
    void write(std::uint64_t offset, std::span<const std::byte> in) const;
    std::unique_ptr<std::byte[]> packed_copy() const;
    // Valid while this Buffer is.
    transport::Payload payload() const;

    // Keep the datatype alive while an operation outlasts its call.
    void retain() const;
    void release() const;

private:
    void* base_ = nullptr;
    std::uint64_t bytes_ = 0;
    const Datatype* type_ = nullptr;
    const Datatype* layout_ = nullptr; // null if the bytes lie in one run from base_
};

} // namespace minimpi::p2p
