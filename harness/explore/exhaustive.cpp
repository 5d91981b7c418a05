// Tries every behaviour of a small program, with partial-order reduction.
#include "explore/exhaustive.hpp"

#include "explore/stalls.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::size_t exhaustive_batch_max = 32;
constexpr std::size_t events_of_a_small_run = 20'000;
constexpr std::size_t stalls_of_a_small_run = 2'000;
// Above this, minimpi's collectives relay through ranks, and so wait more than MPI demands.
constexpr int direct_collective_ranks_max = 8;
constexpr std::uint64_t samples_instead = 1'000;
// A --check may also see in which order the ranks wrote, which is no part of a behaviour.
constexpr std::uint64_t samples_for_a_check = 32;

bool is_question(const LoggedChoice& choice) {
    const DecisionKind kind = choice.place().kind;
    return says_what_a_call_got(kind) || kind == DecisionKind::request_included;
}

std::string gap_in(const RunResult& result, int ranks) {
    using enum minimpi::control::Operation::Kind;
    const auto starts = [&](minimpi::control::Operation::Kind kind) {
        return std::ranges::any_of(result.events, [&](const agent::Event& event) {
            return event.type == agent::Event::Type::started && event.operation.what.kind == kind;
        });
    };
    if (result.verdict == Verdict::unknown)
        return "a run could not be decided";
    if (result.outcome.threaded)
        return "the program has threads, whose interleavings are only sampled";
    if (result.outcome.log_overflowed || result.events.size() > events_of_a_small_run)
        return "a run makes too many MPI calls";
    if (starts(rma))
        return "the program uses one-sided communication, whose orders are only sampled";
    if (result.outcome.cut_polling_short)
        return "a polling loop changes its own state, so there is no end to its behaviours";
    for (const LoggedChoice& choice : choices_in(result.events)) {
        const DecisionKind kind = choice.place().kind;
        if (kind == DecisionKind::collective_synchronises && ranks > direct_collective_ranks_max)
            return fmt::format("above {} ranks, collectives relay through other ranks",
                               direct_collective_ranks_max);
        if (choice.chosen->call.function.view().ends_with("some") && choice.not_ready.size() > 1)
            return "the subsets that Waitsome or Testsome may return later are only sampled";
        if (result.outcome.timed_polling && is_question(choice) &&
            choice.options.back().decision.value == minimpi::control::nothing)
            return "the program polls by the clock, whose readings are not enumerated";
    }
    if (result.outcome.cancelled)
        return "the program cancels requests, whose timing is only sampled";
    return "";
}

std::vector<Label> possible_answers(const Trace& trace, const TracedChoice& choice) {
    std::vector<Label> labels = trace.later_senders(choice);
    for (const auto& events : {choice.logged.options, choice.logged.not_ready})
        for (const agent::Event& event : events)
            labels.push_back(event.decision.value);
    return labels;
}

// Only a program that touches a buffer while it is in use can tell these from the defaults.
std::vector<Decision> late_transfers(const Trace& trace) {
    std::vector<Decision> decisions;
    for (const TracedChoice& choice : trace.choices) {
        const Place& place = choice.logged.place();
        const std::string_view function = choice.logged.chosen->operation.call.function.view();
        if (place.kind == DecisionKind::receive_lands_late)
            decisions.push_back({place, minimpi::control::yes});
        if (place.kind == DecisionKind::send_buffers && choice.logged.options.size() > 1 &&
            !function.starts_with("MPI_Send") && function != "MPI_Rsend")
            decisions.push_back({place, minimpi::control::no});
    }
    return decisions;
}

} // namespace

Exhaustive::Exhaustive(const Settings& settings, std::uint64_t seed)
    : ranks_(settings.ranks), portfolio_(seed),
      samples_left_(settings.check.empty() ? 0 : samples_for_a_check) {}

std::vector<RunRequest> Exhaustive::next_batch() {
    std::vector<RunRequest> batch;
    for (; batch.size() < exhaustive_batch_max && !variations_.empty(); variations_.pop_front()) {
        batch.push_back({.recipe = {.kind = StrategyKind::replay_buffered},
                         .decisions = std::move(variations_.front())});
        in_progress_.push_back({Purpose::variation, {}});
    }
    for (; batch.size() < exhaustive_batch_max && gap_.empty() && !branches_.empty();
         branches_.pop_back()) {
        RunRequest& request =
            batch.emplace_back(RunRequest{.recipe = {.kind = StrategyKind::replay_buffered},
                                          .logging = agent::Logging::everything});
        for (const Answer* answer = &branches_.back(); answer->question;
             answer = &answer->question->before)
            request.decisions.push_back({answer->question->place, answer->label});
        in_progress_.push_back({Purpose::behaviour, branches_.back()});
    }
    if (batch.empty() && samples_left_ > 0) {
        batch = portfolio_.next_batch();
        batch.resize(std::min<std::uint64_t>(batch.size(), samples_left_));
        samples_left_ -= batch.size();
        in_progress_.assign(batch.size(), {Purpose::sample, {}});
    }
    return batch;
}

void Exhaustive::learn(const RunRequest& request, const RunResult& result) {
    const Planned planned = std::move(in_progress_.front());
    in_progress_.pop_front();
    if (planned.purpose == Purpose::sample)
        portfolio_.learn(request, result);
    if (!gap_.empty())
        return;
    gap_ = gap_in(result, ranks_);
    if (gap_.empty() && planned.purpose == Purpose::behaviour)
        learn_behaviour(planned.last, result);
    if (!gap_.empty())
        samples_left_ = samples_instead;
}

void Exhaustive::learn_behaviour(const Answer& last, const RunResult& result) {
    std::map<Place, Answer> given;
    for (const Answer* answer = &last; answer->question; answer = &answer->question->before)
        given.emplace(answer->question->place, *answer);

    const Trace trace(result.events, ranks_);
    std::vector<Decision> answers;
    Answer newest = last;
    for (const TracedChoice& choice : trace.choices) {
        if (!is_question(choice.logged))
            continue;
        const Decision& taken = choice.logged.chosen->decision;
        const auto fixed = given.extract(taken.place);
        if (!fixed)
            newest = {std::make_shared<Question>(Question{newest, taken.place, {taken.value}}),
                      taken.value};
        const Answer& answer = fixed ? fixed.mapped() : newest;
        for (const Label label : possible_answers(trace, choice))
            if (answer.question->planned.insert(label).second)
                branches_.push_back({answer.question, label});
        // The awaited answer never came. From here on, the run repeats some other branch.
        if (answer.label != taken.value)
            return;
        answers.push_back(taken);
    }
    if (result.verdict != Verdict::pass)
        return;
    if (!given.empty()) {
        gap_ = "the program's calls depend on more than what MPI tells it";
        return;
    }
    ++behaviours_;
    plan_variations(trace, answers);
}

void Exhaustive::plan_variations(const Trace& trace, const std::vector<Decision>& answers) {
    const auto plan = [&](std::vector<Decision> decisions) {
        if (decisions.empty())
            return;
        decisions.insert(decisions.end(), answers.begin(), answers.end());
        variations_.push_back(std::move(decisions));
    };
    std::vector<Stall> stalls = find_stalls(trace, stalls_of_a_small_run);
    if (stalls.size() == stalls_of_a_small_run)
        gap_ = "there are too many ways to leave sends unbuffered";
    for (Stall& stall : stalls)
        if (stalls_planned_.insert(stall.identity).second)
            plan(std::move(stall.holds));
    plan(late_transfers(trace));
}

} // namespace mpirepro
