// Runs a command again and again, and counts its failures by signature.
#include "watch/tally.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace mpirepro {
namespace {

// Each group keeps one run's output, so later groups keep only its end.
constexpr std::size_t groups_with_output_max = 32;
constexpr std::size_t short_output_bytes = 2048;

int detail_of(const Signature& signature) {
    return (signature.stack.empty() ? 0 : 2) + (signature.message ? 1 : 0);
}

} // namespace

Verdict WatchTally::verdict() const {
    return failed_runs > 0 ? Verdict::fail : unknown_runs > 0 ? Verdict::unknown : Verdict::pass;
}

void WatchTally::add(WatchedRun run) {
    ++runs;
    left_running = std::max(left_running, run.left_running);
    if (stacks_missing.empty())
        stacks_missing = run.stacks_missing;
    if (run.verdict == Verdict::unknown && ++unknown_runs == 1) {
        undecided = std::move(run);
        return;
    }
    if (run.verdict != Verdict::fail)
        return;
    ++failed_runs;
    if (groups.size() >= groups_with_output_max && run.output.size() > short_output_bytes)
        run.output = run.output.substr(run.output.size() - short_output_bytes);
    auto group = std::ranges::find_if(groups, [&](const FailureGroup& known) {
        return same_signature(known.signature(), run.failures.front());
    });
    if (group == groups.end())
        group = groups.insert(group, {std::move(run), runs, 0});
    else if (detail_of(run.failures.front()) > detail_of(group->signature()))
        *group = {std::move(run), runs, group->runs};
    ++group->runs;
    std::ranges::stable_sort(groups, std::greater{}, &FailureGroup::runs);
}

WatchTally watch_repeatedly(const WatchOptions& options, std::uint64_t runs,
                            const std::function<bool(const WatchTally&)>& go_on) {
    const auto start = std::chrono::steady_clock::now();
    WatchTally tally;
    do {
        tally.add(watch_once(options));
        tally.seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    } while (tally.runs < runs && go_on(tally));
    return tally;
}

RateInterval wilson_interval(std::uint64_t hits, std::uint64_t runs) {
    constexpr double z = 1.959964;
    const auto count = static_cast<double>(runs);
    const auto seen = static_cast<double>(hits);
    const double centre = (seen + z * z / 2) / (count + z * z);
    const double reach = z * std::sqrt(seen * (count - seen) / count + z * z / 4) / (count + z * z);
    return {hits == 0 ? 0 : centre - reach, hits == runs ? 1 : centre + reach};
}

double rate_ruled_out(std::uint64_t clean_runs) {
    return 1 - std::pow(0.05, 1 / static_cast<double>(clean_runs));
}

} // namespace mpirepro
