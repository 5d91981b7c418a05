// Writing and reading the records of a ring.
#include "transport/ring.hpp"

#include "transport/segment.hpp"

#include <algorithm>
#include <utility>

namespace minimpi::transport {
namespace {

// From the lowest bit: 16 bits of stamp, 16 of length and 32 of label. Without a label it says that
// the next record is at the start of the ring.
using RingWord = std::atomic<std::uint64_t>;

constexpr std::uint32_t short_footprint_max = 2 * line_bytes;
constexpr std::uint64_t claim_bytes = 32 * line_bytes;

// Differs from one lap to the next, and is never zero.
std::uint16_t stamp_of(std::uint64_t position) {
    return static_cast<std::uint16_t>(position >> 5 | 1);
}

bool is_stamped(std::uint64_t word, std::uint64_t position) {
    return static_cast<std::uint16_t>(word) == stamp_of(position);
}

RingWord& word_at(std::byte* place) {
    return *reinterpret_cast<RingWord*>(place);
}

std::uint32_t record_footprint(std::uint32_t bytes) {
    return (sizeof(RingWord) + bytes + line_bytes - 1) & ~(line_bytes - 1);
}

} // namespace

RingWriter::RingWriter(RingMemory memory)
    : bytes_(memory.bytes), mask_(memory.capacity - 1),
      record_bytes_max_(memory.capacity / 4 - sizeof(RingWord)), consumed_(memory.consumed) {}

[[gnu::noinline]] bool RingWriter::make_room(std::uint32_t footprint) {
    if (!is_open())
        return false;
    const std::uint64_t next_lap = (written_ | mask_) + 1;
    const std::uint64_t start = written_ + footprint > next_lap ? next_lap : written_;
    // The word after the record must be free too.
    const std::uint64_t free_until = consumed_->load() + mask_ + 1 - line_bytes;
    if (start + footprint > free_until)
        return false;
    if (start != written_)
        advance_to(start, 0);
    limit_ = std::min(free_until, (start | mask_) + 1);
    return true;
}

void RingWriter::advance_to(std::uint64_t end, std::uint64_t length_and_label) {
    const std::uint64_t start = std::exchange(written_, end);
    RingWord& polled = word_at(bytes_ + (start & mask_));
    RingWord& next = word_at(bytes_ + (end & mask_));
    if (is_stamped(next.load(std::memory_order_relaxed), end)) [[unlikely]]
        next.store(0, std::memory_order_relaxed);
    polled.store(length_and_label | stamp_of(start));
}

std::byte* RingWriter::reserve(std::uint32_t bytes) {
    const std::uint32_t footprint = record_footprint(bytes);
    if (written_ + footprint > limit_ && !make_room(footprint)) [[unlikely]]
        return nullptr;
    return bytes_ + (written_ & mask_) + sizeof(RingWord);
}

void RingWriter::publish(std::uint32_t bytes, std::uint32_t label) {
    const std::uint32_t footprint = record_footprint(bytes);
    advance_to(written_ + footprint, std::uint64_t{label} << 32 | bytes << 16);
    if (written_ + footprint >= claimed_ && footprint <= short_footprint_max) [[unlikely]]
        claim_ahead();
}

// The reader's cache still has the free lines from the last lap. Stores that follow each other
// closely take theirs back all at once, whereas each short record would wait for its own.
[[gnu::noinline]] void RingWriter::claim_ahead() {
    const std::uint64_t end = std::min(limit_, written_ + claim_bytes);
    std::byte* const bytes = bytes_;
    const std::uint64_t mask = mask_;
    std::uint64_t position = std::max(claimed_, written_ + line_bytes);
    for (; position < end; position += line_bytes)
        word_at(bytes + (position & mask)).store(0, std::memory_order_relaxed);
    claimed_ = position;
}

RingReader::RingReader(RingMemory memory)
    : bytes_(memory.bytes), mask_(memory.capacity - 1), report_at_(memory.capacity / 4),
      consumed_(memory.consumed) {}

RingReader::Record RingReader::peek() {
    for (;;) {
        std::byte* place = bytes_ + (read_ & mask_);
        const std::uint64_t word = word_at(place).load();
        if (!is_stamped(word, read_)) {
            // The second line of a record then crosses together with the first.
            __builtin_prefetch(place + line_bytes);
            return {};
        }
        if (word >> 32 != 0) [[likely]]
            return {place + sizeof(RingWord), static_cast<std::uint16_t>(word >> 16),
                    static_cast<std::uint32_t>(word >> 32)};
        read_ = (read_ | mask_) + 1;
    }
}

bool RingReader::pop(const Record& record) {
    read_ += record_footprint(record.bytes);
    if (read_ < report_at_) [[likely]]
        return false;
    report_at_ = read_ + (mask_ + 1) / 4;
    consumed_->store(read_);
    return true;
}

} // namespace minimpi::transport
