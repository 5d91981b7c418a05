// Writing and reading the records of a ring.
#include "transport/ring.hpp"

#include "transport/segment.hpp"

namespace minimpi::transport {
namespace {

using RingWord = std::atomic<std::uint64_t>;

// A word without a label: the next record is at the start of the ring.
constexpr std::uint64_t wrap_word = 1;

std::uint32_t ring_index(const RingMemory& memory, std::uint64_t position) {
    return static_cast<std::uint32_t>(position) & (memory.capacity - 1);
}

RingWord& word_at(const RingMemory& memory, std::uint64_t position) {
    return *reinterpret_cast<RingWord*>(memory.bytes + ring_index(memory, position));
}

std::byte* record_at(const RingMemory& memory, std::uint64_t position) {
    return memory.bytes + ring_index(memory, position) + sizeof(RingWord);
}

std::uint32_t record_footprint(std::uint32_t bytes) {
    return (sizeof(RingWord) + bytes + line_bytes - 1) & ~(line_bytes - 1);
}

} // namespace

std::uint32_t RingWriter::gap_before(std::uint32_t bytes) const {
    const std::uint32_t to_end = memory_.capacity - ring_index(memory_, written_);
    return record_footprint(bytes) > to_end ? to_end : 0;
}

std::byte* RingWriter::reserve(std::uint32_t bytes) {
    const std::uint64_t start = written_ + gap_before(bytes);
    const std::uint64_t end = start + record_footprint(bytes) + sizeof(RingWord);
    if (end - consumed_seen_ > memory_.capacity) {
        consumed_seen_ = memory_.consumed->load();
        if (end - consumed_seen_ > memory_.capacity)
            return nullptr;
    }
    return record_at(memory_, start);
}

void RingWriter::publish(std::uint32_t bytes, std::uint32_t label) {
    const std::uint64_t polled = written_;
    const std::uint64_t start = polled + gap_before(bytes);
    written_ = start + record_footprint(bytes);
    word_at(memory_, written_).store(0, std::memory_order_relaxed);
    word_at(memory_, start).store(std::uint64_t{label} << 32 | bytes);
    if (start != polled)
        word_at(memory_, polled).store(wrap_word);
}

RingReader::Record RingReader::peek() {
    std::uint64_t word = word_at(memory_, read_).load();
    if (word == 0)
        return {};
    if (word == wrap_word) {
        read_ += memory_.capacity - ring_index(memory_, read_);
        word = word_at(memory_, read_).load();
    }
    return {record_at(memory_, read_), static_cast<std::uint32_t>(word),
            static_cast<std::uint32_t>(word >> 32)};
}

bool RingReader::pop(const Record& record) {
    read_ += record_footprint(record.bytes);
    if (read_ - reported_ < memory_.capacity / 4)
        return false;
    reported_ = read_;
    memory_.consumed->store(read_);
    return true;
}

} // namespace minimpi::transport
