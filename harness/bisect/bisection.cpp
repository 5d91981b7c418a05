// Finds the commit that brought a failure, also a rare one.
#include "bisect/bisection.hpp"

#include "bisect/journal.hpp"
#include "bisect/worktree.hpp"
#include "explore/wording.hpp"
#include "watch/watch_run.hpp"

#include <chrono>
#include <fmt/format.h>
#include <re2/re2.h>

namespace mpirepro {
namespace {

// A failure of one in a hundred runs shows within these, 99 times in a hundred.
constexpr std::uint64_t confirming_runs_max = 500;
// With fewer, a very rare failure stays plausible, and ruling it out costs far more passes later.
constexpr std::uint64_t failures_that_tell_the_rate = 5;
// In runs. Even a quick build is not free, and a slow one is still worth making.
constexpr double build_cost_min = 0.5;
constexpr double build_cost_max = 100;

// Outside the checkout, and the same for the same question, so that asking again resumes.
std::filesystem::path state_folder(const Repository& repository, const CommitRange& range,
                                   const BisectOptions& options) {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const bool has_cache = cache != nullptr && *cache == '/';
    if (!has_cache && home == nullptr)
        throw std::runtime_error("bisect needs HOME or XDG_CACHE_HOME, for a checkout of its own");
    const std::string question =
        fmt::format("{}\n{}\n{}\n{}\n{}\n{}", (repository.top / repository.prefix).string(),
                    range.commits.front().hash, range.commits.back().hash, range.commits.size(),
                    options.build, fmt::join(options.command, "\n"));
    std::uint64_t name = 0;
    for (const char character : question)
        name = mix(name, static_cast<unsigned char>(character));
    std::filesystem::path folder = (has_cache ? cache : std::filesystem::path(home) / ".cache") /
                                   fmt::format("mpirepro/bisect-{:016x}", name);
    std::filesystem::create_directories(folder);
    return folder;
}

template <typename Work>
auto timed(double& seconds, Work work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

class Bisector {
public:
    Bisector(const Repository& repository, const CommitRange& range, const BisectOptions& options,
             const std::filesystem::path& folder, Journal& journal)
        : options_(options), commits_(range.commits), bad_(commits_.size() - 1), journal_(journal),
          worktree_(repository, folder), inference_(range.history) {
        for (const std::filesystem::path& path : options.cases)
            borrowed_.push_back(std::filesystem::proximate(path));
        for (const Journal::Entry& entry : journal_.entries())
            take_in(
                static_cast<std::size_t>(std::ranges::find(commits_, entry.commit, &Commit::hash) -
                                         commits_.begin()),
                entry);
        if (result_.runs > 0)
            options_.on_news(fmt::format("resuming after {}", count_of(result_.runs, "run")));
    }

    Bisection run() {
        if (!confirm_at_bad())
            return result_;
        while (result_.runs < options_.runs_max && !good_fails_)
            if (const auto commit = inference_.next_commit(built_.value_or(bad_), build_cost()))
                test(*commit);
            else
                break;
        conclude();
        return result_;
    }

    bool ran_out_of_runs() const { return !result_.found() && result_.runs >= options_.runs_max; }

private:
    double build_cost() const {
        return std::clamp(build_seconds_ / run_seconds_, build_cost_min, build_cost_max);
    }

    bool confirm_at_bad() {
        if (const auto error = build(bad_)) {
            result_.reason = "--bad cannot be built: " + *error;
            return false;
        }
        for (const std::string& path : worktree_.borrow(options_.command)) {
            options_.on_news(fmt::format("using {} from your checkout", path));
            borrowed_.push_back(path);
        }
        if (result_.failure)
            return true;
        while (!result_.failure && result_.runs < std::min(confirming_runs_max, options_.runs_max))
            if (const Journal::Entry entry = run_once(bad_);
                entry.observation != Observation::skip) {
                record(bad_, entry);
            } else {
                result_.reason = "--bad cannot be tested: " + entry.why_skipped;
                return false;
            }
        if (!result_.failure) {
            result_.reason = fmt::format("--bad did not fail in {}", count_of(result_.runs, "run"));
            return false;
        }
        options_.on_news(
            fmt::format("--bad fails in run {}: {}", result_.runs, headline_of(*result_.failure)));
        learn_the_rate();
        return true;
    }

    void learn_the_rate() {
        std::uint64_t failures = 1;
        for (std::uint64_t tries = 0;
             failures < failures_that_tell_the_rate && tries < confirming_runs_max &&
             result_.runs < options_.runs_max;
             ++tries)
            if (const Journal::Entry entry = run_once(bad_);
                entry.observation != Observation::skip) {
                record(bad_, entry);
                failures += entry.observation == Observation::fail ? 1 : 0;
            }
        // If it always fails, one run of --good shows at once whether the command ignores the
        // checkout.
        if (result_.runs == failures_that_tell_the_rate && failures == result_.runs)
            test(0);
    }

    std::optional<std::string> build(std::size_t commit) {
        ++result_.builds;
        auto error = timed(build_seconds_,
                           [&] { return worktree_.build(commits_[commit].hash, options_.build); });
        worktree_.borrow(borrowed_);
        built_ = error ? std::nullopt : std::optional(commit);
        return error;
    }

    void test(std::size_t commit) {
        const bool is_new = built_ != commit;
        const auto error = is_new ? build(commit) : std::nullopt;
        const Journal::Entry entry = error ? Journal::Entry{commits_[commit].hash,
                                                            Observation::skip,
                                                            error->substr(0, error->find('\n')),
                                                            {},
                                                            false}
                                           : run_once(commit);
        record(commit, entry);
        if (is_new || entry.observation != Observation::pass)
            options_.on_news(fmt::format("run {}: {:.12} {}; {} left", result_.runs, entry.commit,
                                         entry.observation == Observation::skip
                                             ? "is skipped: " + entry.why_skipped
                                         : entry.observation == Observation::fail ? "fails"
                                                                                  : "passes",
                                         count_of(inference_.answer().commits.size(), "suspect")));
    }

    Journal::Entry run_once(std::size_t commit) {
        const auto skip = [&](std::string why) {
            return Journal::Entry{commits_[commit].hash, Observation::skip, std::move(why), {}};
        };
        try {
            find_program(options_.command.front(), worktree_.working_folder());
        } catch (const std::runtime_error& error) {
            if (commit == bad_)
                throw;
            return skip(error.what());
        }
        setenv(seed_variable, std::to_string(journal_.entries().size() + 1).c_str(), 1);
        const auto watch = [&] {
            return watch_once({.command = options_.command,
                               .directory = worktree_.working_folder(),
                               .timeout_seconds = options_.timeout_seconds});
        };
        WatchedRun run = timed(run_seconds_, watch);
        // A skip is for good, and a kill from outside is not likely to come again.
        if (run.was_killed)
            run = timed(run_seconds_, watch);
        static const RE2 our_complaint("(?m)^mpirepro: (.*)", RE2::Latin1);
        if (std::string cause;
            run.exit_status == 2 && RE2::PartialMatch(run.output, our_complaint, &cause))
            throw std::runtime_error(fmt::format("at commit {:.12}, the command says: {}",
                                                 commits_[commit].hash, cause));
        // The shell answers 126 or 127 for a command that it cannot run.
        if (run.exit_status >= 125 && run.exit_status <= 127 && !run.timed_out)
            return skip(fmt::format("the command exits with status {}", run.exit_status));
        if (run.failures.empty())
            return run.verdict == Verdict::unknown
                       ? skip(run.reason)
                       : Journal::Entry{commits_[commit].hash, Observation::pass, "", {}};
        const Signature& failure = run.failures.front();
        if (result_.failure && !same_signature(*result_.failure, failure))
            return skip("it fails in another way: " + headline_of(failure));
        return {commits_[commit].hash, Observation::fail, "",
                result_.failure ? std::nullopt : std::optional(failure)};
    }

    void record(std::size_t commit, const Journal::Entry& entry) {
        journal_.append(entry);
        take_in(commit, entry);
    }

    void take_in(std::size_t commit, const Journal::Entry& entry) {
        const Commit& tested = commits_.at(commit);
        inference_.observe(commit, entry.observation);
        result_.runs += entry.ran ? 1 : 0;
        good_fails_ |= commit == 0 && entry.observation == Observation::fail;
        if (entry.signature)
            result_.failure = entry.signature;
        if (entry.observation == Observation::skip)
            result_.skipped.emplace_back(tested, entry.why_skipped);
    }

    void conclude() {
        const Inference::Answer answer = inference_.answer();
        result_.confidence = answer.confidence;
        result_.failure_rate = inference_.failure_rate();
        for (const std::size_t commit : answer.commits)
            result_.suspects.push_back(commits_[commit]);
        if (answer.commits == std::vector<std::size_t>{0}) {
            result_.reason = fmt::format(
                "{} Give an older --good, and check that the command tests the checkout that it "
                "runs in",
                good_fails_ ? fmt::format("--good fails too, at {:.12}.", commits_.front().hash)
                            : "branches that share nothing after --good all fail, so --good has "
                              "the bug too.");
            result_.suspects.clear();
            result_.confidence = 0;
        } else if (answer.commits.size() > 1) {
            result_.reason =
                result_.runs >= options_.runs_max
                    ? fmt::format("{} were not enough. Raise --runs to go on from here",
                                  count_of(result_.runs, "run"))
                    : "skipped commits hide which of these is guilty";
        }
    }

    const BisectOptions& options_;
    const std::vector<Commit>& commits_;
    const std::size_t bad_;
    Journal& journal_;
    Worktree worktree_;
    Inference inference_;
    std::vector<std::string> borrowed_;
    std::optional<std::size_t> built_;
    double build_seconds_ = 1;
    double run_seconds_ = 1;
    bool good_fails_ = false;
    Bisection result_;
};

} // namespace

Bisection bisect(const BisectOptions& options) {
    const Repository repository;
    const CommitRange range = commits_between(repository, repository.resolve(options.good),
                                              repository.resolve(options.bad));
    const std::filesystem::path folder = state_folder(repository, range, options);
    std::optional<Journal> journal;
    // The folder stays only where asking again should go on from here.
    try {
        Bisector bisector(repository, range, options, folder, journal.emplace(folder / "journal"));
        Bisection result = bisector.run();
        if (!bisector.ran_out_of_runs())
            Worktree::remove_with(folder);
        return result;
    } catch (const std::exception& error) {
        // A journal that has not opened may be another bisection's, unless it could not be written.
        std::error_code absent;
        if (journal ? std::ranges::none_of(
                          journal->entries(),
                          [](const Journal::Entry& entry) { return entry.signature.has_value(); })
                    : dynamic_cast<const std::system_error*>(&error) != nullptr &&
                          (is_empty(folder / "journal", absent) || absent))
            Worktree::remove_with(folder);
        throw;
    }
}

} // namespace mpirepro
