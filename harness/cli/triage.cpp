// mpirepro triage: what a pasted report shows, and which known cases it resembles.
#include "case/catalogue.hpp"
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/triage_text.hpp"
#include "report/parse_report.hpp"
#include "watch/watch_run.hpp"

namespace mpirepro::cli {
namespace {

constexpr std::size_t distinct_failures_max = 32;

// Ranks often fail alike. The first of each sort stands for all.
std::vector<Signature> distinct_failures(std::vector<Signature> failures) {
    std::vector<Signature> distinct;
    for (Signature& failure : failures)
        if (distinct.size() < distinct_failures_max &&
            std::ranges::none_of(distinct, [&](const Signature& earlier) {
                return same_signature(earlier, failure) &&
                       (!top_frames(earlier).empty() || top_frames(failure).empty());
            }))
            distinct.push_back(std::move(failure));
    return distinct;
}

} // namespace

ExitStatus triage(const std::filesystem::path& file, bool json) {
    const std::vector<Signature> failures = distinct_failures(read_report(file).failures);
    const std::vector<Case> cases = failures.empty() ? std::vector<Case>{} : all_known_cases();
    const std::vector<NearCase> matches = nearest_cases(failures, cases);
    if (json)
        print_triage_json(failures, matches);
    else
        print_triage(failures, matches);
    return success;
}

} // namespace mpirepro::cli
