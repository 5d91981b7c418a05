// A ring of records in shared memory, with one writer and one reader.
//
// A record starts on a cache line with a word that holds its length, its label and a stamp made
// from its position. The reader polls the word after the last record until it has the right stamp,
// so a short record costs one crossing of one line. The writer's store of that word pairs with the
// reader's load. Before it, the writer spoils the next such word if old bytes there would pass.
// In a burst of short records each may start on half a line, so that fewer lines have to cross.
//
// The reader stores how far it has come after each quarter of the ring, or of a long ring's front.
// That pairs with the load by a writer that is out of room. As no record is longer than such a
// quarter, that writer is sure of another report. Both pairs are seq_cst, as the doorbell needs.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace minimpi::transport {

// The bytes start as zeroes. Their number is a power of two, from 256 to 1 Mi.
struct RingMemory {
    std::byte* bytes = nullptr;
    std::atomic<std::uint64_t>* consumed = nullptr;
    std::uint32_t capacity = 0;
};

// The least length from `bytes` on that ends on half a cache line, at the start of any record.
std::uint32_t pad_to_half_line(std::uint32_t bytes);

class RingWriter {
public:
    // Never has room.
    RingWriter() = default;
    explicit RingWriter(RingMemory memory);

    bool is_open() const { return bytes_ != nullptr; }
    std::uint32_t record_bytes_max() const { return record_bytes_max_; }

    // Room for a record, or null. The reader sees nothing of it yet.
    std::byte* reserve(std::uint32_t bytes);
    // After a reserve of at least as many bytes. The label is not zero. A burst is the records that
    // are written without a wait in between, counted from 1.
    void publish(std::uint32_t bytes, std::uint32_t label, std::uint64_t place_in_burst);
    void end_burst(std::uint64_t records);

private:
    bool make_room(std::uint32_t bytes);
    void claim_until(std::uint64_t end);
    void advance_to(std::uint64_t end, std::uint64_t length_and_label);

    std::byte* bytes_ = nullptr;
    std::uint32_t mask_ = 0;
    std::uint32_t record_bytes_max_ = 0;
    std::uint64_t large_reach_ = 0; // how far into the ring large records go
    std::uint64_t written_ = 0;
    std::uint64_t limit_ = 0;   // up to here the ring is known to be free, and does not wrap
    std::uint64_t claimed_ = 0; // the end of the lines that claim_until has written
    std::uint64_t burst_start_ = 0;
    const std::atomic<std::uint64_t>* consumed_ = nullptr;
    std::uint8_t reclaim_at_ = 0; // a place in the burst
    bool had_long_burst_ = false;
};

class RingReader {
public:
    struct Record {
        const std::byte* data = nullptr; // null if the ring is empty
        std::uint32_t bytes = 0;
        std::uint32_t label = 0;
        std::uint64_t end = 0; // the position of the next one
    };

    explicit RingReader(RingMemory memory);

    Record peek();
    // True if it reported progress to the writer, who may be waiting for that.
    bool pop(const Record& record);

private:
    std::byte* bytes_;
    std::uint64_t mask_;
    std::uint64_t read_ = 0;
    std::uint64_t report_at_;
    std::atomic<std::uint64_t>* consumed_;
};

} // namespace minimpi::transport
