// Says in MPI's terms which legal behaviours an inspected run took.
#include "explore/explanation.hpp"

#include "explore/logged_choices.hpp"
#include "explore/wording.hpp"
#include "report/quoting.hpp"

#include <fmt/format.h>

namespace mpirepro {
namespace {

constexpr std::size_t alternatives_shown_max = 3;
constexpr std::size_t contested_matches_shown_max = 3;

std::string describe_option(const agent::Event& option, const Inspection& inspection) {
    if (option.operation.token != minimpi::control::no_token)
        return describe_operation(option.operation, inspection);
    return fmt::format("{} {}",
                       option.decision.place.kind == DecisionKind::request_pick
                           ? "request"
                           : "the message of rank",
                       option.decision.value);
}

// "matched A; it could have matched B or C".
std::string describe_pick(const LoggedChoice& choice, std::string_view verb,
                          const Inspection& inspection) {
    std::string taken;
    std::vector<std::string> others;
    for (const agent::Event& option : choice.options) {
        if (option.decision.value == choice.label())
            taken = describe_option(option, inspection);
        else if (option.decision.value != minimpi::control::nothing &&
                 others.size() < alternatives_shown_max)
            others.push_back(describe_option(option, inspection));
    }
    if (choice.label() == minimpi::control::nothing)
        return fmt::format("said \"not yet\" to {}, which MPI allows", fmt::join(others, " and "));
    if (others.empty())
        return fmt::format("{} {}, which came just in time", verb, taken);
    return fmt::format("{} {}; it could have {} {}", verb, taken, verb, fmt::join(others, " or "));
}

std::string describe_choice(const LoggedChoice& choice, const Inspection& inspection) {
    const agent::Event& event = *choice.chosen;
    const std::string subject =
        event.operation.token != minimpi::control::no_token
            ? describe_operation(event.operation, inspection)
            : fmt::format("{}'s {}", name_of(event.thread), describe_call(event.call, inspection));
    const auto allowed = [&](std::string_view if_yes, std::string_view if_no) {
        return fmt::format("{} {}, which MPI allows", subject,
                           choice.label() == minimpi::control::yes ? if_yes : if_no);
    };
    const std::string other = name_of(ThreadId{static_cast<std::uint32_t>(choice.label())});
    switch (choice.place().kind) {
    case DecisionKind::send_buffers: return allowed("was buffered", "was not buffered");
    case DecisionKind::receive_lands_late:
        return allowed("wrote its buffer only on completion", "wrote its buffer at once");
    case DecisionKind::request_included:
        return allowed("returned a further request", "left a complete request for a later call");
    case DecisionKind::cancel_wins:
        return allowed("was cancelled first", "could still match a message before the cancel");
    case DecisionKind::collective_synchronises:
        return allowed("waited until every rank had entered it",
                       "did not wait for the other ranks");
    case DecisionKind::rma_lands_late:
        return allowed("took effect only when a synchronisation demanded it",
                       "took effect at once");
    case DecisionKind::wildcard_order:
        return subject + " let a pending wildcard receive match first, which MPI allows";
    case DecisionKind::wildcard_sender:
        return subject + " " + describe_pick(choice, "matched", inspection);
    case DecisionKind::probe_sender:
        return subject + " " + describe_pick(choice, "found", inspection);
    case DecisionKind::request_pick:
        return subject + " " + describe_pick(choice, "completed", inspection);
    case DecisionKind::woken_waiter:
        return fmt::format("{} woke {}, not the longest waiter", subject, other);
    case DecisionKind::next_thread: break;
    }
    return event.call.function.view().empty()
               ? fmt::format("{} ran next after {}", other, name_of(event.thread))
               : fmt::format("{} ran next when {} was at {}", other, name_of(event.thread),
                             describe_call(event.call, inspection));
}

} // namespace

std::vector<std::string> describe_decisions(const RunResult& result) {
    std::vector<std::string> sentences;
    for (const LoggedChoice& choice : choices_in(result.events))
        if (choice.chosen->departs)
            sentences.push_back(describe_choice(choice, result.inspection));
    return sentences;
}

std::vector<std::string> describe_contested_matches(const RunResult& result) {
    std::vector<LoggedChoice> choices = choices_in(result.events);
    std::erase_if(choices, [](const LoggedChoice& choice) { return choice.chosen->departs; });
    std::vector<std::string> sentences;
    for (const LoggedChoice& choice :
         std::span(choices).last(std::min(choices.size(), contested_matches_shown_max)))
        sentences.push_back(describe_choice(choice, result.inspection));
    return sentences;
}

std::vector<std::string> describe_kinds(const std::array<bool, decision_kinds>& met,
                                        bool exhausted) {
    const std::array<std::string_view, decision_kinds> names{
        "send buffering",
        exhausted ? "receive buffers written all early and all late"
                  : "when receive buffers are written",
        "wildcard matches",
        "the order of wildcard matches",
        "probe results",
        "test and wait results",
        "the subsets of Waitsome and Testsome",
        "cancel results",
        "whether collectives synchronise",
        "when RMA lands",
        "the order of ranks and threads",
        "which waiter wakes"};
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < decision_kinds; ++kind)
        if (met.at(kind))
            kinds.emplace_back(names.at(kind));
    return kinds;
}

std::string option_to_get_past(const RunResult& result) {
    if (result.failures.empty())
        return "";
    if (const std::optional<Misuse>& misuse = result.failures.front().misuse) {
        const Frame& caller = misuse->sides.front().caller;
        const std::string file =
            caller.line > 0 ? std::filesystem::path(caller.file).filename() : "";
        return "--allow " + shell_command({text_of(Allowance{misuse->check, file, caller.line})});
    }
    const Signature& failure = result.failures.front().signature;
    const bool stuck_in_send =
        failure.kind == FailureKind::hang &&
        std::ranges::any_of(result.events, [](const agent::Event& event) {
            return event.type == agent::Event::Type::awaited &&
                   event.operation.token != minimpi::control::no_token &&
                   event.operation.what.kind == minimpi::control::Operation::Kind::standard_send;
        });
    if (stuck_in_send)
        return "--buffering always";
    if (failure.kind == FailureKind::exit && result.decisions.empty() && failure.exit_status > 0)
        return fmt::format("--expect-exit {}", *failure.exit_status);
    return "";
}

} // namespace mpirepro
