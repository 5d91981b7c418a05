// The words on the steps of a chart, with names and numbers that hold in both runs.
#include "page/labels.hpp"

#include "explore/standing.hpp"
#include "explore/wording.hpp"
#include "output/stack_text.hpp"
#include "watch/mpi_code.hpp"

#include <fmt/format.h>

namespace mpirepro::page {
namespace {

constexpr std::size_t step_frames_max = 16;
constexpr std::size_t operations_listed_max = 8;

// A box has little room, so it says "from any, tag 1".
std::string peer_text(const Operation& operation) {
    constexpr std::string_view word = " rank";
    std::string text = describe_peer(operation, std::to_string(operation.peer));
    return text.erase(std::min(text.find(word), text.size()), word.size());
}

std::string_view noun_for_object(const CourseStep& step) {
    if (step.kind != StepKind::call)
        return "variable";
    return step.has_in_name("cond") || step.has_in_name("cnd_") ? "condition"
           : step.has_in_name("sem_")                           ? "semaphore"
           : step.has_in_name("lock")                           ? "lock"
                                                                : "object";
}

// Large values are mostly addresses, which their last digits tell apart.
std::string value_text(std::int64_t value) {
    constexpr std::int64_t decimal_max = 1'000'000'000;
    return value > -decimal_max && value < decimal_max
               ? std::to_string(value)
               : fmt::format("0x…{:04x}", static_cast<std::uint16_t>(value));
}

// A call's inner workings are shown only by the steps that happen in there.
Stack stack_of(const CourseStep& step) {
    Stack stack = step.stack != nullptr ? worth_showing(*step.stack) : Stack{};
    const auto entry = std::ranges::find(stack, step.function(), &Frame::function);
    if (step.kind != StepKind::failure && step.function().starts_with("MPI_") &&
        entry != stack.end())
        stack.erase(stack.begin(), entry + 1);
    stack.resize(std::min(stack.size(), step_frames_max));
    return stack;
}

std::string short_name_of(const Signature& failure) {
    switch (failure.kind) {
    case FailureKind::assertion: return "assertion fails";
    case FailureKind::mpi_error: return "MPI error";
    case FailureKind::sanitizer: return "sanitizer error";
    case FailureKind::exit: return fmt::format("exits with {}", failure.exit_status.value_or(0));
    default: return failure.signal.value_or(headline_of(failure));
    }
}

std::vector<std::string> facts_of(const CourseStep& step) {
    std::vector<std::string> facts;
    if (step.failure != nullptr)
        facts.push_back(headline_of(step.failure->signature));
    else if (step.kind == StepKind::call)
        facts.push_back(fmt::format("Call {} of this thread.", step.call_number));
    for (const Operation& operation : step.started)
        if (operation.kind < Operation::Kind::probe && facts.size() < operations_listed_max)
            facts.push_back(fmt::format(
                "{} {} {}.", operation.kind == Operation::Kind::receive ? "Has room for" : "Sends",
                count_of(operation.bytes, "byte"), peer_text(operation)));
    if (step.value)
        facts.push_back(fmt::format("The memory held {} ({:#x}) just before.", *step.value,
                                    static_cast<std::uint64_t>(*step.value)));
    if (step.repeats > 1)
        facts.push_back(fmt::format("The last of {} turns of a loop.", step.repeats));
    if (step.is_open)
        facts.emplace_back("It had not returned when the run ended.");
    if (step.is_after_failure)
        facts.emplace_back("It came after the failure.");
    return facts;
}

std::string remark_on(const CourseStep& step, const RunResult& run) {
    std::vector<std::string> parts;
    if (step.is_futile && step.choices.empty())
        parts.emplace_back("not yet");
    if (step.senders.size() == 1 && step.choices.empty())
        parts.push_back(fmt::format("got rank {}", step.senders.front()));
    if (step.repeats > 1)
        parts.push_back(fmt::format("{} times", step.repeats));
    if (run.verdict == Verdict::fail) {
        const bool hangs = run.failures.front().signature.kind == FailureKind::hang;
        if (step.is_open && hangs)
            parts.emplace_back("never returns");
        else if (step.is_unreceived)
            parts.emplace_back(hangs ? "never received" : "not received yet");
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string caption_of(const Decision& decision) {
    const Label label = decision.value;
    const auto either = [&](const char* if_yes, const char* if_no) {
        return label == minimpi::control::yes ? if_yes : if_no;
    };
    const auto pick = [&](std::string_view what) {
        return label == minimpi::control::nothing ? "said \"not yet\""
                                                  : fmt::format("{} {}", what, label);
    };
    const ThreadId other{static_cast<std::uint32_t>(label)};
    switch (decision.place.kind) {
    case DecisionKind::send_buffers: return either("was buffered", "was not buffered");
    case DecisionKind::receive_lands_late: return either("wrote late", "wrote at once");
    case DecisionKind::request_included: return either("returned more", "left one for later");
    case DecisionKind::cancel_wins: return either("was cancelled", "could still match");
    case DecisionKind::collective_synchronises: return either("waited for all", "did not wait");
    case DecisionKind::rma_lands_late: return either("landed late", "landed at once");
    case DecisionKind::wildcard_order:
        return label == minimpi::control::nothing ? "matched no other" : pick("matched wildcard");
    case DecisionKind::wildcard_sender: return pick("matched rank");
    case DecisionKind::probe_sender: return pick("found rank");
    case DecisionKind::request_pick: return pick("completed request");
    case DecisionKind::woken_waiter: return fmt::format("woke thread {}", other.index());
    case DecisionKind::next_thread: break;
    }
    if (other == decision.place.thread)
        return "ran on";
    return other.rank() == decision.place.thread.rank()
               ? fmt::format("thread {} ran next", other.index())
               : name_of(other) + " ran next";
}

} // namespace

std::string sentence_about(const Decision& decision, const CourseStep& step, const RunResult& run) {
    const ThreadId next{static_cast<std::uint32_t>(decision.value)};
    const std::string call = describe_call(*step.call, run.inspection);
    if (step.kind != StepKind::pause)
        return fmt::format("{} {}",
                           step.started.empty() ? fmt::format("{}'s {}", name_of(step.thread), call)
                                                : describe_operation({.thread = step.thread,
                                                                      .what = step.started.back(),
                                                                      .call = *step.call},
                                                                     run.inspection),
                           caption_of(decision));
    return next == step.thread ? fmt::format("{} ran on at {}", name_of(step.thread), call)
                               : fmt::format("{} ran next when {} was at {}", name_of(next),
                                             name_of(step.thread), call);
}

Frame telling_frame(const Stack& stack, bool mpi_is_under_test) {
    const auto telling = std::ranges::find_if(stack, [&](const Frame& frame) {
        return frame.line > 0 && !frame.function.starts_with("std::") &&
               (mpi_is_under_test || !is_mpi_frame(frame));
    });
    return telling != stack.end() ? *telling : Frame{};
}

Labels::Labels(const RunResult& failing, std::vector<Place> differences, bool mpi_is_under_test)
    : differences_(std::move(differences)), mpi_is_under_test_(mpi_is_under_test) {
    for (const Decision& decision : failing.decisions)
        number_of(decision.place);
    for (const Place& place : differences_)
        number_of(place);
}

int Labels::number_of(const Place& place) {
    return numbers_.try_emplace(place, static_cast<int>(numbers_.size()) + 1).first->second;
}

bool Labels::differs(const Place& place) const {
    return std::ranges::count(differences_, place) > 0;
}

std::string Labels::name_of_object(const CourseStep& step) {
    constexpr std::ptrdiff_t letters = 26;
    const std::string noun(noun_for_object(step));
    // The names of shared words, unlike addresses, hold in the whole job.
    auto& known = objects_[{step.kind == StepKind::call ? step.thread.rank() : 0, noun}];
    if (std::ranges::count(known, step.object) == 0)
        known.push_back(step.object);
    const std::ptrdiff_t index = std::ranges::find(known, step.object) - known.begin();
    return fmt::format("{} {}{}", noun, static_cast<char>('A' + index % letters),
                       index < letters ? "" : std::to_string(index / letters));
}

std::vector<std::string> Labels::details_of(const CourseStep& step) {
    if (step.failure != nullptr) {
        const Signature& failure = step.failure->signature;
        if (step.failure->misuse)
            return {std::string(name_of(step.failure->misuse->check))};
        if (failure.address)
            return {fmt::format("at {:#x}", *failure.address)};
        return failure.message ? std::vector{*failure.message} : std::vector<std::string>{};
    }
    if (step.object != 0 && !step.has_in_name("join"))
        return {name_of_object(step) +
                (step.value
                     ? (step.function() == "read" ? " = " : ", was ") + value_text(*step.value)
                     : "")};
    std::vector<std::string> peers;
    for (const Operation& operation : step.started.empty() ? step.finished : step.started)
        if (const std::string peer = peer_text(operation); !peer.empty())
            peers.push_back(peer);
    if (peers.size() > 2)
        return {count_of(peers.size(), "request")};
    return peers;
}

Step Labels::step_for(const CourseStep& step, const RunResult& run) {
    Step shown{.kind = step.kind,
               .title = std::string(step.function()),
               .details = details_of(step),
               .remark = remark_on(step, run),
               .facts = facts_of(step),
               .stack = stack_of(step),
               .is_open = step.is_open,
               .is_blamed = step.is_blamed,
               .is_after_failure = step.is_after_failure};
    shown.place = own_caller({step.thread, *step.call, shown.stack}, run.inspection);
    if (step.failure != nullptr) {
        shown.title = short_name_of(step.failure->signature);
        shown.place = telling_frame(shown.stack, mpi_is_under_test_);
    }
    if (step.kind == StepKind::pause)
        shown.title = shown.title.empty() ? "at its start"
                                          : (step.object != 0 ? "about to " : "at ") + shown.title;
    for (const std::size_t index : step.choices) {
        const Decision& decision = run.inspection.story.choices[index].decision;
        const std::string caption = caption_of(decision);
        shown.marks.push_back({number_of(decision.place),
                               caption.substr(caption.starts_with("was ") ? 4 : 0),
                               differs(decision.place)});
    }
    return shown;
}

} // namespace mpirepro::page
