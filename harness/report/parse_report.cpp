// Cleans a text window by window, and runs the parsers of the formats that show in each.
#include "report/parse_report.hpp"

#include "report/clean_text.hpp"
#include "report/formats.hpp"
#include "report/plain_text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <re2/set.h>

namespace mpirepro {
namespace {

struct ReportFormat {
    // Each failure in the format has a match, so one pass tells which parsers to run.
    const char* cue;
    Findings (*find)(std::string_view text);
};

constexpr auto report_formats = std::to_array<ReportFormat>({
    {"Assertion (?:failed:|[^a-z ])", find_assertions},
    {R"(#0 )", find_gdb_backtraces},
    {R"(Program (?:received|aborted)|Fortran runtime|ERROR STOP)", find_gfortran_errors},
    {R"(glibc detected|Error in `|Backtrace:|(?:smashing|overflow) detected|)"
     R"((?:free|alloc|chunk|consolidate)\(\):|corruption \(|corrupted (?:size|double))",
     find_glibc_aborts},
    {"forrtl:", find_intel_fortran_errors},
    {R"(noticed that|non-zero (?:status|exit)|exiting improperly|BAD TERMINATION|EXIT STRING|)"
     R"(srun: error|minimpi: rank|(?:with|by|from) signal \d|\(core dumped|\*Exception:|\*Timeout|)"
     R"(TIME LIMIT|Python error:|: line \d+: \d+ )",
     find_launcher_notices},
    {"frame #0:", find_lldb_backtraces},
    {"EXC_", find_macos_crash_logs},
    {"minimpi: rank", find_minimpi_errors},
    {R"(Fatal error in|error stack:|failed in file|called MPI_Abort|MPI routine)",
     find_mpich_errors},
    {R"("failure":)", find_mpirepro_json},
    {"(?:FAIL|REPRODUCED) (?:SIG|a |an|ass|the |dead|live|timeout|hang|exit|MPI_A|mpi-|check|san)",
     find_mpirepro_text},
    {"error_sighandler", find_mvapich_traces},
    {R"(info\.si_errno)", find_old_open_mpi_traces},
    {R"(occurred in MPI_|function was called|MPI_ABORT was)", find_open_mpi_errors},
    {"Process received|Signal: [A-Z]", find_open_mpi_traces},
    {R"(FOAM FATAL|::printStack|\[stack trace\])", find_openfoam_errors},
    {"PETSC ERROR", find_petsc_errors},
    {R"(Sanitizer:|\d: runtime error:)", find_sanitizer_reports},
    {"Caught signal|= backtrace", find_ucx_traces},
    {"terminate called|terminating (?:with|due)", find_uncaught_exceptions},
    {R"(at 0x[0-9A-F]+:)", find_valgrind_errors},
    {R"((?i)\.(?:exe|dll)!)", find_visual_studio_stacks},
});

// A failure is read whole if it reaches no further than the margin from its first line.
constexpr std::size_t window_bytes = std::size_t{2} << 20U;
constexpr std::size_t margin_bytes = std::size_t{128} << 10U;

std::vector<int> formats_cued_in(std::string_view text, bool wants_notices) {
    static const RE2::Set cues = [] {
        RE2::Set set(RE2::Latin1, RE2::UNANCHORED);
        for (const ReportFormat& format : report_formats)
            set.Add(format.cue, nullptr);
        set.Compile();
        return set;
    }();
    std::vector<int> formats;
    cues.Match({text.data(), text.size()}, &formats);
    std::erase_if(formats, [&](int format) {
        return !wants_notices &&
               report_formats.at(static_cast<std::size_t>(format)).find == find_launcher_notices;
    });
    std::ranges::sort(formats);
    return formats;
}

// Cleaning costs more than all else, and most of a long log needs none. Every failure of several
// lines has a cue that wrapping has left whole.
bool may_hold_failure(std::string window, bool wants_notices) {
    std::ranges::replace_if(
        window, [](char letter) { return letter >= '\t' && letter <= '\r'; }, ' ');
    const auto both_blank = [](char one, char other) { return one == ' ' && other == ' '; };
    window.erase(std::unique(window.begin(), window.end(), both_blank), window.end());
    return !formats_cued_in(window, wants_notices).empty();
}

Findings findings_in(std::string_view window, bool wants_notices) {
    Findings findings;
    for (const Voice& voice : clean_text(window))
        for (const int format : formats_cued_in(voice.text(), wants_notices))
            for (ReportFinding& finding :
                 report_formats.at(static_cast<std::size_t>(format)).find(voice.text())) {
                Signature& failure = finding.failure;
                const bool is_from_launcher = finding.role == FindingRole::aftermath;
                if (failure.kind == FailureKind::none ||
                    (finding.role != FindingRole::verdict && is_clean_up_signal(failure.signal) &&
                     !(is_from_launcher && failure.signal == "SIGKILL")))
                    continue;
                const Voice::Origin origin = voice.origin_of(finding.position);
                finding.position = origin.position;
                if (!failure.rank && !is_from_launcher)
                    failure.rank = origin.rank;
                findings.push_back(std::move(finding));
            }
    std::ranges::stable_sort(findings, {}, &ReportFinding::position);
    return findings;
}

// Keeps a bounded number of each role, so that no flood of noise hides the failure after it.
class FindingCollector {
public:
    void add(ReportFinding finding) {
        if (++counts_.at(static_cast<std::size_t>(finding.role)) <= report_failures_max)
            findings_.push_back(std::move(finding));
    }

    bool wants_notices() const { return counts_.back() < report_failures_max; }

    bool is_full() const {
        return std::ranges::any_of(
            std::array{FindingRole::verdict, FindingRole::report, FindingRole::notice},
            [&](FindingRole role) {
                return counts_.at(static_cast<std::size_t>(role)) >= report_failures_max;
            });
    }

    Report finish() && {
        Report report{select_failures(std::move(findings_))};
        report.failures.resize(std::min(report.failures.size(), report_failures_max));
        return report;
    }

private:
    Findings findings_;
    std::array<std::size_t, static_cast<std::size_t>(FindingRole::aftermath) + 1> counts_{};
};

struct ReportCloser {
    void operator()(std::FILE* stream) const {
        if (stream != stdin)
            std::fclose(stream);
    }
};

} // namespace

Report parse_report(std::string_view pasted) {
    FindingCollector collector;
    std::string window;
    std::size_t window_start = 0;
    for (PlainText text(pasted); !text.at_end() && !collector.is_full();) {
        while (!text.at_end() && window.size() < window_bytes)
            window += text.next_piece();
        // What starts in a margin belongs to the window before or after.
        const std::size_t own_start = window_start == 0 ? 0 : margin_bytes;
        const std::size_t own_end = window.size() - (text.at_end() ? 0 : margin_bytes);
        if (text.at_end() || may_hold_failure(window, collector.wants_notices()))
            for (ReportFinding& finding : findings_in(window, collector.wants_notices()))
                if (finding.position >= own_start && finding.position < own_end) {
                    finding.position += window_start;
                    collector.add(std::move(finding));
                }
        if (!text.at_end()) {
            window.erase(0, own_end - margin_bytes);
            window_start += own_end - margin_bytes;
        }
    }
    return std::move(collector).finish();
}

Report read_report(const std::filesystem::path& file) {
    const auto refusal = [&](std::string_view cause) {
        return std::runtime_error(fmt::format("cannot read report {}: {}",
                                              file == "-" ? "from standard input" : file.string(),
                                              cause));
    };
    const std::unique_ptr<std::FILE, ReportCloser> stream(
        file == "-" ? stdin : std::fopen(file.c_str(), "rbe"));
    if (!stream)
        throw refusal(std::strerror(errno));
    std::string pasted;
    // In blocks, because a pipe has no size to ask for.
    for (std::array<char, 1U << 16U> block; std::feof(stream.get()) == 0;) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0)
            throw refusal(std::strerror(errno));
        if (pasted.size() + count > report_bytes_max)
            throw refusal(fmt::format("it is larger than {} MiB", report_bytes_max >> 20U));
        // Growing step by step would hold two copies at once. Pages that stay unused cost nothing.
        if (pasted.size() >= window_bytes)
            pasted.reserve(report_bytes_max);
        pasted.append(block.data(), count);
    }
    return parse_report(pasted);
}

} // namespace mpirepro
