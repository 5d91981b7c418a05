// glibc's last words on a damaged heap or stack, with the backtrace that it printed before 2.26.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_glibc_aborts(std::string_view text) {
    static const Pattern complaint(
        R"((?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\(\): (?:)"
        R"(invalid (?:(?:next|old|chunk) )?\w+|double free detected|memory corruption|)"
        R"(corrupted \w+ \w+|unaligned \w+ chunk detected|smallbin double linked list corrupted)|)"
        R"(double free or corruption \(!?\w+\)|corrupted (?:size vs\. prev_size|double-linked list)|)"
        R"((?:stack smashing|buffer overflow) detected)");
    static const Pattern banner(R"(glibc detected|Error in `\S+': $|\*\*\* $)");
    static const Pattern backtrace(
        R"(=+ Backtrace: =+|\*\*\* (Segmentation fault|Bus error|Aborted) Register dump:)");
    constexpr std::size_t banner_bytes_max = 300;
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, complaint)) {
        const bool has_banner =
            banner.occurs_in(last_bytes(text.substr(0, position), banner_bytes_max));
        findings.push_back(
            {position,
             {.kind = FailureKind::signal, .message = std::string(heading[0]), .signal = "SIGABRT"},
             has_banner ? FindingRole::notice : FindingRole::hint});
    }
    // The second opening is libSegFault's, as run by catchsegv.
    for (const auto& [position, heading, body] : sections(text, backtrace)) {
        std::string_view rows = body.substr(0, body.find("Memory map:"));
        if (!heading[1].empty())
            rows.remove_prefix(std::min(rows.find("Backtrace:"), rows.size()));
        // The trace of an MPI's own handler may follow, with a tag before each row.
        rows = rows.substr(0, rows.find("Process received signal"));
        Signature failure{.kind = FailureKind::signal,
                          .signal = signal_called(heading[1]).value_or("SIGABRT"),
                          .stack = backtrace_symbols_frames(rows)};
        if (!failure.stack.empty())
            findings.push_back({position, std::move(failure)});
    }
    return findings;
}

} // namespace mpirepro
