// Makes a planner's runs within a budget, and hands out the failing ones in order.
#include "explore/search.hpp"

namespace mpirepro {

Search::Search(Workers& workers, Planner& planner, const Budget& budget)
    : workers_(workers), planner_(planner), budget_(budget) {}

double Search::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Search::run_more() {
    if (position_ == batch_.size()) {
        batch_ = planner_.next_batch();
        position_ = 0;
        tally_.nothing_left = batch_.empty();
    }
    const std::uint64_t count =
        std::min<std::uint64_t>(batch_.size() - position_, budget_.schedules - tally_.schedules);
    if (count == 0 || (tally_.schedules > 0 && seconds() >= budget_.seconds))
        return false;
    std::uint64_t made = tally_.schedules;
    std::vector<RunResult> results =
        workers_.run(std::span(batch_).subspan(position_, count), [&](const RunResult& result) {
            if (on_progress)
                on_progress(++made);
            return result.verdict != Verdict::pass || seconds() >= budget_.seconds;
        });
    std::ranges::move(results, std::back_inserter(results_));
    return true;
}

std::optional<Finding> Search::next_failure() {
    while (tally_.undecided < budget_.undecided_runs && (!results_.empty() || run_more())) {
        const RunRequest& request = batch_[position_++];
        Finding finding{++tally_.schedules, request.shared_sites, std::move(results_.front())};
        results_.pop_front();
        planner_.learn(request, finding.result);
        finding.number = planner_.number_of_last(tally_.schedules);
        merge_warnings(tally_.warnings, finding.result.warnings);
        tally_.instrumented |= finding.result.outcome.instrumented;
        tally_.threaded |= finding.result.outcome.threaded;
        for (std::size_t kind = 0; kind < decision_kinds; ++kind)
            tally_.kinds_varied.at(kind) |= finding.result.outcome.profile.choices.at(kind) > 0;
        if (finding.result.verdict == Verdict::fail) {
            ++tally_.failed;
            return finding;
        }
        if (finding.result.verdict == Verdict::unknown) {
            // If not even the first run can be decided, the others will fare no better.
            if (++tally_.undecided == tally_.schedules)
                budget_.undecided_runs = 1;
            if (!first_undecided_)
                first_undecided_ = std::move(finding);
        }
    }
    return std::nullopt;
}

} // namespace mpirepro
