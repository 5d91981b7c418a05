// mpirepro explore: searches a program's schedules for a failure.
#include "cli/recorder.hpp"
#include "cli/strategies.hpp"
#include "output/exploration_text.hpp"
#include "output/records.hpp"
#include "output/terminal.hpp"
#include "page/capture.hpp"
#include "result/fingerprints.hpp"

#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

// The search ends by itself, at whichever comes first.
constexpr Budget default_budget{.schedules = 1'000, .seconds = 60};
constexpr Budget default_exhaustive_budget{.schedules = 100'000, .seconds = 60};

Job job_to_explore(const ExploreArguments& arguments, const std::optional<Schedule>& guide) {
    if (!guide && arguments.command.empty())
        throw std::runtime_error("explore needs a program: mpirepro explore -n 3 -- ./app");
    if (!guide && !arguments.ranks)
        throw std::runtime_error(
            "explore needs the number of ranks: mpirepro explore -n 3 -- ./app");
    Job job =
        guide ? job_of(*guide, arguments.command)
              : Job{.settings = {.command = arguments.command, .entropy = arguments.search.seed}};
    if (!guide || guide->input.empty())
        job.input = std::make_shared<SharedInput>();
    job.in_place = arguments.search.in_place;
    Settings& settings = job.settings;
    settings.ranks = arguments.ranks.value_or(settings.ranks);
    settings.check = arguments.check.value_or(settings.check);
    settings.expected_exit = arguments.expected_exit.value_or(settings.expected_exit);
    settings.stall_seconds = arguments.stall_seconds.value_or(settings.stall_seconds);
    settings.timeout_seconds = arguments.timeout_seconds.value_or(settings.timeout_seconds);
    if (!settings.variables)
        settings.variables = remembered_variables(current_environment());
    if (arguments.buffering)
        settings.buffering = buffering_named(*arguments.buffering);
    for (const std::string& allowance : arguments.allowed)
        allow(settings, allowance);
    validate(settings);
    return job;
}

Budget budget_of(const ExploreArguments& arguments) {
    if (!arguments.schedules && !arguments.seconds)
        return arguments.exhaustive ? default_exhaustive_budget : default_budget;
    const Budget unlimited;
    return {arguments.schedules.value_or(unlimited.schedules),
            arguments.seconds.value_or(unlimited.seconds)};
}

// "ring-deadlock", from the program's name and what broke.
std::string stem_for(const Reproduction& reproduction) {
    const std::string program =
        std::filesystem::path(reproduction.schedule.settings.command.front()).filename();
    const Signature& failure = reproduction.result.failures.front().signature;
    return fmt::format("{}-{}", program,
                       failure.cause ? name_of(*failure.cause) : name_of(failure.kind));
}

Shard shard_of(const ExploreArguments& arguments) {
    const Shard shard = arguments.shard ? shard_named(*arguments.shard) : Shard{};
    if (shard.count > 1 && arguments.exhaustive)
        throw std::runtime_error(
            "--exhaustive cannot be split with --shard, since each of its runs is planned from "
            "those before it. --jobs spreads it over the cores of one machine");
    return shard;
}

Result result_to_come(const Job& job, const ExploreOptions& options) {
    Result result = result_about(Activity::explore, job);
    result.shard = options.shard;
    std::vector<Fact>& facts = result.search = facts_of_build(job.settings.command, job.directory);
    facts.push_back({"seed", std::to_string(options.seed)});
    if (options.budget.schedules != Budget{}.schedules)
        facts.push_back({"--schedules", std::to_string(options.budget.schedules)});
    if (options.budget.seconds != Budget{}.seconds)
        facts.push_back({"--time", fmt::format("{}", options.budget.seconds)});
    if (options.guide != nullptr)
        facts.push_back({"--from", fmt::format("{:016x}", options.guide->event_hash)});
    if (options.exhaustive)
        facts.push_back({"--exhaustive", "given"});
    return result;
}

} // namespace

ExitStatus explore(const ExploreArguments& arguments, bool json) {
    std::optional<Schedule> guide;
    if (!arguments.from.empty())
        guide = load_schedule(arguments.from);
    if (guide && guide->origin && arguments.command.empty())
        throw std::runtime_error(
            fmt::format("{} belongs to a case. Search it with: mpirepro run {}",
                        arguments.from.string(), guide->origin->name));
    Workers workers(job_to_explore(arguments, guide), arguments.search.jobs);
    ExploreOptions options{.seed = arguments.search.seed,
                           .strategies = strategies_named(arguments.search.strategies),
                           .budget = budget_of(arguments),
                           .shrinks = !arguments.search.no_shrink,
                           .keep_going = arguments.keep_going,
                           .exhaustive = arguments.exhaustive,
                           .guide = guide ? &*guide : nullptr,
                           .shard = shard_of(arguments)};
    Recorder recorder(arguments.search.output);
    Result result = result_to_come(workers.job(), options);
    add_strategy_fact(result.search, options.strategies);
    recorder.announce(result);
    Exploration exploration = [&] {
        ProgressLine progress;
        options.on_progress = [&](std::uint64_t schedules) { progress.show(schedules); };
        return mpirepro::explore(workers, options);
    }();
    add_outcome(result, exploration);
    if (const std::string* input = workers.job().input->content())
        result.subject.push_back({"input", fingerprint_of(*input)});
    for (Reproduction& failure : exploration.failures) {
        FailureRecord& record = result.failures.emplace_back(record_of(failure.result));
        record.text = captured([&] { print_explored_failure(failure, options); });
        record.timeline = page::capture_timeline(failure.result, failure.passing);
        recorder.save(failure, stem_for(failure), record);
    }
    const auto print = [&] { print_exploration(exploration, options, workers.job().settings); };
    result.text = captured(print);
    recorder.keep(std::move(result));
    const SavedFiles& saved = recorder.finish();
    if (json)
        hold_text();
    print();
    if (json)
        print_explore_json(exploration, options, saved);
    return recorder.conclude(exit_status_of(exploration.verdict), json);
}

} // namespace mpirepro::cli
