// A ring of records in shared memory, with one writer and one reader.
//
// A record starts on a cache line with a word that holds its length and label. The word after the
// last record is zero, and the reader polls it. The writer zeroes the next such word before it
// publishes this one, so old bytes never pass for a record. The reader publishes how far it has
// come after each quarter of the ring; as no record is longer than a quarter, a writer that finds
// no room is sure of another report.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace minimpi::transport {

// The bytes start as zeroes. Their number is a power of two, and at least 256.
struct RingMemory {
    std::byte* bytes = nullptr;
    std::atomic<std::uint64_t>* consumed = nullptr;
    std::uint32_t capacity = 0;
};

class RingWriter {
public:
    RingWriter() = default;
    explicit RingWriter(RingMemory memory) : memory_(memory) {}

    bool is_open() const { return memory_.bytes != nullptr; }
    std::uint32_t record_bytes_max() const { return memory_.capacity / 4 - sizeof(std::uint64_t); }

    // Room for a record, or null. Changes nothing that the reader sees.
    std::byte* reserve(std::uint32_t bytes);
    // After a reserve of as many bytes. The label is not zero.
    void publish(std::uint32_t bytes, std::uint32_t label);

private:
    std::uint32_t gap_before(std::uint32_t bytes) const;

    RingMemory memory_;
    std::uint64_t written_ = 0;
    std::uint64_t consumed_seen_ = 0;
};

class RingReader {
public:
    struct Record {
        const std::byte* data = nullptr; // null if the ring is empty
        std::uint32_t bytes = 0;
        std::uint32_t label = 0;
    };

    explicit RingReader(RingMemory memory) : memory_(memory) {}

    Record peek();
    // True if it reported progress to the writer, who may be waiting for that.
    bool pop(const Record& record);

private:
    RingMemory memory_;
    std::uint64_t read_ = 0;
    std::uint64_t reported_ = 0;
};

} // namespace minimpi::transport
