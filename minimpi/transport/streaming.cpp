// Streaming stores, and the trials that decide whether to use them.
#include "transport/streaming.hpp"

#if defined(__x86_64__)
#include "control/seams.hpp"
#include "core/process.hpp"
#include "transport/segment.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <emmintrin.h>

namespace minimpi::transport {
namespace {

constexpr std::uint64_t pieces_per_trial = 64;
// At first, trials follow each other closely, so that a short job gains too.
constexpr std::uint64_t pieces_per_early_trial = 8;
// The reader pays for streaming too, since it then finds nothing in any cache.
constexpr float streaming_handicap = 1.5;
// Between cores that share a cache, ordinary stores never take this many times as long.
constexpr float distant_slowdown = 2.25;

void stream_lines(std::byte* to, const std::byte* from, std::size_t bytes) {
#pragma GCC unroll 4
    for (std::size_t at = 0; at < bytes; at += sizeof(__m128i))
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at)));
}

void stream_piece(const std::byte* run, ReadPiece read, std::span<std::byte> out) {
    std::array<std::byte, 2048> staging;
    const std::size_t whole_lines = out.size() / line_bytes * line_bytes;
    for (std::size_t at = 0; at < whole_lines; at += staging.size()) {
        const auto part = std::span(staging).first(std::min(staging.size(), whole_lines - at));
        if (!run)
            read(at, part);
        stream_lines(out.data() + at, run ? run + at : part.data(), part.size());
    }
    read(whole_lines, out.subspan(whole_lines));
    _mm_sfence();
}

} // namespace

[[gnu::noinline]] void LineWriter::write(const std::byte* run, ReadPiece read,
                                         std::span<std::byte> out) {
    if (out.size() < streamed_bytes_min)
        return read(0, out);
    const auto write_piece = [&](bool streams) {
        streams ? stream_piece(run, read, out) : read(0, out);
    };
    const std::uint64_t period =
        pieces_ < pieces_per_trial ? pieces_per_early_trial : pieces_per_trial;
    const std::uint64_t place = pieces_++ & (period - 1);
    // A scheduler's clock is not a real one, so it holds no trials. It gets to see both ways.
    if (control::attached())
        return write_piece(place == 1);
    if (place < period - 2)
        return write_piece(streams_.is_carried());

    const bool streams = place == period - 1;
    const auto start = std::chrono::steady_clock::now();
    write_piece(streams);
    const std::chrono::duration<float, std::nano> time = std::chrono::steady_clock::now() - start;
    const float ns_per_byte = time.count() / static_cast<float>(out.size());
    if (!streams) {
        ordinary_ns_per_byte_ = ns_per_byte;
        return;
    }
    streams_.cast(ns_per_byte * streaming_handicap < ordinary_ns_per_byte_);
    is_distant_.cast(ns_per_byte * distant_slowdown < ordinary_ns_per_byte_);
    inbox_of(process.rank).is_distant.store(is_distant_.is_carried(), std::memory_order_relaxed);
}

} // namespace minimpi::transport
#else
void minimpi::transport::LineWriter::write(const std::byte* /*run*/, ReadPiece read,
                                           std::span<std::byte> out) {
    read(0, out);
}
#endif
