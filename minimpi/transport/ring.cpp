// Writing and reading the records of a ring.
#include "transport/ring.hpp"

#include "transport/segment.hpp"
#include "transport/streaming.hpp"

#include <algorithm>
#include <utility>

namespace minimpi::transport {
namespace {

// From the lowest bit: the close bit, 15 bits of stamp, 16 of length and 32 of label. Without a
// label it says that the next record is at the start of the ring.
using RingWord = std::atomic<std::uint64_t>;

// The next record starts on the next half line, not on the next whole one.
constexpr std::uint64_t close_bit = 1;
constexpr std::uint32_t half_line_bytes = line_bytes / 2;

constexpr std::uint32_t short_record_bytes_max = 2 * line_bytes - sizeof(RingWord);
constexpr std::uint64_t claim_bytes = 32 * line_bytes;
// A reply is on its way after fewer, and comes sooner in a line of its own.
constexpr std::uint64_t close_burst_min = 4;
// From this many records on, a burst is taken for one of a series.
constexpr std::uint64_t repeated_burst_min = 8;
// The processor's own prefetcher takes about this long to get going.
constexpr std::uint32_t prefetched_bytes_max = 18 * line_bytes;

// Small records keep to the front of a long ring, which stays in the caches. Large ones go further:
// a lap later the reader's own cache has let go of their lines, so those are quicker to take.
constexpr std::uint64_t front_bytes = std::uint64_t{128} * 1024;
constexpr std::uint32_t small_record_bytes_max = 8 * line_bytes;
// A fresh page costs two faults, so each lap is longer than the last by only this share.
constexpr std::uint32_t lap_bytes_per_fresh_line = 32 * line_bytes;

std::uint32_t front_of(std::uint64_t capacity) {
    return static_cast<std::uint32_t>(std::min(capacity, front_bytes));
}

// Differs from one lap to the next, and is never zero.
std::uint16_t stamp_of(std::uint64_t position) {
    return static_cast<std::uint16_t>(position >> 6 | 3);
}

bool is_stamped(std::uint64_t word, std::uint64_t position) {
    return static_cast<std::uint16_t>(word | close_bit) == stamp_of(position);
}

RingWord& word_at(std::byte* place) {
    return *reinterpret_cast<RingWord*>(place);
}

std::uint64_t end_of_record(std::uint64_t start, std::uint32_t bytes, bool next_is_close) {
    const std::uint64_t spare_bits = (next_is_close ? half_line_bytes : line_bytes) - 1;
    return ((start + sizeof(RingWord) + bytes - 1) | spare_bits) + 1;
}

void prefetch_lines(const std::byte* first, const std::byte* end) {
    for (; first < end; first += line_bytes)
        __builtin_prefetch(first);
}

} // namespace

std::uint32_t pad_to_half_line(std::uint32_t bytes) {
    return static_cast<std::uint32_t>(end_of_record(0, bytes, true) - sizeof(RingWord));
}

RingWriter::RingWriter(RingMemory memory)
    : bytes_(memory.bytes), mask_(memory.capacity - 1),
      record_bytes_max_(front_of(memory.capacity) / 4 - sizeof(RingWord)),
      large_reach_(front_of(memory.capacity)), consumed_(memory.consumed) {}

[[gnu::noinline]] bool RingWriter::make_room(std::uint32_t bytes) {
    if (!is_open())
        return false;
    const bool is_large = bytes > small_record_bytes_max;
    const std::uint64_t reach = is_large ? large_reach_ : front_of(mask_ + 1);
    const std::uint64_t start =
        end_of_record(written_ & mask_, bytes, false) > reach ? (written_ | mask_) + 1 : written_;
    // The word after the record must be free too.
    const std::uint64_t free_until =
        (consumed_->load() & ~(line_bytes - 1)) + mask_ + 1 - line_bytes;
    if (end_of_record(start, bytes, false) > free_until)
        return false;
    if (start != written_)
        advance_to(start, 0);
    if (is_large && (start & mask_) == 0)
        large_reach_ = std::min<std::uint64_t>(mask_ + 1, reach + reach / lap_bytes_per_fresh_line *
                                                                      line_bytes);
    limit_ = std::min(free_until, start - (start & mask_) + reach);
    return true;
}

void RingWriter::advance_to(std::uint64_t end, std::uint64_t length_and_label) {
    const std::uint64_t start = std::exchange(written_, end);
    RingWord& polled = word_at(bytes_ + (start & mask_));
    RingWord& next = word_at(bytes_ + (end & mask_));
    if (is_stamped(next.load(std::memory_order_relaxed), end)) [[unlikely]]
        next.store(0, std::memory_order_relaxed);
    polled.store(length_and_label | (stamp_of(start) & ~close_bit));
}

std::byte* RingWriter::reserve(std::uint32_t bytes) {
    if (written_ + sizeof(RingWord) + bytes > limit_ && !make_room(bytes)) [[unlikely]]
        return nullptr;
    return bytes_ + (written_ & mask_) + sizeof(RingWord);
}

void RingWriter::publish(std::uint32_t bytes, std::uint32_t label, std::uint64_t place_in_burst) {
    const bool is_short = bytes <= short_record_bytes_max;
    const bool next_is_close = is_short && place_in_burst >= close_burst_min;
    advance_to(end_of_record(written_, bytes, next_is_close),
               std::uint64_t{label} << 32 | bytes << 16 | (next_is_close ? close_bit : 0));
    // While the reader waited for a burst, its prefetcher took claimed lines back. After one long
    // burst another is likely, so they are claimed again as soon as it shows.
    if (place_in_burst <= close_burst_min) [[unlikely]] {
        if (place_in_burst == 1) {
            reclaim_at_ = had_long_burst_ ? 2 : close_burst_min;
            burst_start_ = written_;
        }
        if (place_in_burst == reclaim_at_)
            claimed_ = 0;
        had_long_burst_ = place_in_burst == close_burst_min;
    }
    if (is_short && written_ + sizeof(RingWord) + bytes >= claimed_) [[unlikely]]
        claim_until(std::min(limit_, written_ + claim_bytes));
}

// The writer is about to wait, so this is the time to claim the lines of another such burst. Long
// records may be streamed, and then need none.
void RingWriter::end_burst(std::uint64_t records) {
    if (records < repeated_burst_min) [[likely]]
        return;
    const std::uint64_t bytes = written_ - burst_start_;
    if (bytes < records * streamed_bytes_min)
        claim_until(std::min(limit_, written_ + std::min(bytes, front_bytes / 2)));
}

// The reader's cache still has the free lines from the last lap. Stores that follow each other
// closely take theirs back all at once, whereas each short record would wait for its own.
[[gnu::noinline]] void RingWriter::claim_until(std::uint64_t end) {
    std::byte* const bytes = bytes_;
    const std::uint64_t mask = mask_;
    std::uint64_t position = std::max(claimed_, (written_ | (line_bytes - 1)) + 1);
    for (; position < end; position += line_bytes)
        word_at(bytes + (position & mask)).store(0, std::memory_order_relaxed);
    claimed_ = position;
}

RingReader::RingReader(RingMemory memory)
    : bytes_(memory.bytes), mask_(memory.capacity - 1), report_at_(front_of(memory.capacity) / 4),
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
        if (word >> 32 != 0) [[likely]] {
            const auto bytes = static_cast<std::uint16_t>(word >> 16);
            if (bytes > short_record_bytes_max && bytes <= prefetched_bytes_max) [[unlikely]]
                prefetch_lines(place + line_bytes, place + sizeof(RingWord) + bytes);
            return {place + sizeof(RingWord), bytes, static_cast<std::uint32_t>(word >> 32),
                    end_of_record(read_, bytes, (word & close_bit) != 0)};
        }
        read_ = (read_ | mask_) + 1;
    }
}

bool RingReader::pop(const Record& record) {
    read_ = record.end;
    if (read_ < report_at_) [[likely]]
        return false;
    report_at_ = read_ + front_of(mask_ + 1) / 4;
    consumed_->store(read_);
    return true;
}

} // namespace minimpi::transport
