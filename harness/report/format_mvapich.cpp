// MVAPICH's signal handler, each line marked with [host:mpi_rank_N][function].
#include "report/formats.hpp"
#include "report/voice.hpp"

namespace mpirepro {

Findings find_mvapich_traces(std::string_view text) {
    static const Pattern tag(R"(:mpi_rank_(\d+)\] ?\[(?:error_sighandler|print_backtrace)\] ?)");
    static const Pattern opening(R"(Caught error: )");
    Findings findings;
    for (const auto& [rank, voice] : voices_by_tag(text, tag))
        for (const auto& [position, heading, body] : sections(voice.text(), opening))
            findings.push_back({voice.origin_of(position).position,
                                {.kind = FailureKind::signal,
                                 .rank = decimal(rank),
                                 .signal = signal_called(body),
                                 .stack = backtrace_symbols_frames(body)},
                                FindingRole::notice});
    return findings;
}

} // namespace mpirepro
