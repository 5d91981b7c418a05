// Checks a statistical case: its command is repeated under watch until it fails.
#include "case/statistical.hpp"

#include "watch/mpi_code.hpp"

namespace mpirepro {
namespace {

// Below this, an address is a member's offset from a null pointer, and the same in every run.
constexpr std::uint64_t first_page_end = 4096;

std::vector<std::string> program_functions(const Stack& stack, FailureKind kind) {
    const bool is_crash = kind == FailureKind::signal || kind == FailureKind::assertion ||
                          kind == FailureKind::sanitizer;
    std::vector<std::string> names;
    for (const Frame& frame : without_machinery(is_crash ? stack : from_outermost_call(stack)))
        if (!frame.function.empty() && !is_libc_frame(frame) && !frame.function.starts_with('_'))
            names.push_back(frame.function.substr(frame.function.starts_with("PMPI") ? 1 : 0));
    return names;
}

// The report's innermost functions must be there in order. It may have skipped unnamed ones.
bool has_reported_frames(const Stack& stack, const Signature& reported) {
    // MPICH's error stack names steps of its own, and says nothing of the program.
    if (reported.kind == FailureKind::mpi_error &&
        std::ranges::all_of(reported.stack, [](const Frame& frame) {
            return frame.file.empty() && frame.module.empty();
        }))
        return true;
    std::vector<std::string> wanted = program_functions(reported.stack, reported.kind);
    wanted.resize(std::min<std::size_t>(wanted.size(), 3));
    const std::vector<std::string> seen = program_functions(stack, reported.kind);
    auto next = wanted.begin();
    for (const std::string& name : seen)
        if (next != wanted.end() && name == *next)
            ++next;
    return seen.empty() || next == wanted.end();
}

bool has_reported_facts(const Signature& seen, Signature reported) {
    reported.stack.clear();
    reported.cause.reset();
    return same_signature(seen, reported) &&
           (!seen.address || !reported.address || seen.address == reported.address ||
            std::min(*seen.address, *reported.address) >= first_page_end);
}

} // namespace

bool shows_reported_failure(const WatchedRun& run, const Signature& reported) {
    return std::ranges::any_of(run.failures, [&](const Signature& seen) {
        return has_reported_facts(seen, reported) &&
               (has_reported_frames(seen.stack, reported) ||
                (seen.kind == FailureKind::hang &&
                 std::ranges::any_of(run.standing, [&](const StackGroup& group) {
                     return has_reported_frames(group.stack, reported);
                 })));
    });
}

StatisticalResult check_statistical_case(const Case& subject) {
    StatisticalResult result{
        watch_repeatedly({.command = subject.job.settings.command,
                          .directory = subject.job.directory,
                          .timeout_seconds = subject.job.settings.timeout_seconds},
                         subject.statistical->runs,
                         [](const WatchTally& tally) { return tally.verdict() == Verdict::pass; })};
    result.is_as_reported =
        !result.tally.groups.empty() &&
        shows_reported_failure(result.tally.groups.front().example, subject.statistical->reported);
    return result;
}

} // namespace mpirepro
