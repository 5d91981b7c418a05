// Puts each choice to the strategy, and records the answers that depart from the default.
#include "agent/decisions.hpp"

#include "agent/event_log.hpp"
#include "agent/fingerprint.hpp"
#include "agent/operations.hpp"
#include "agent/story.hpp"

namespace mpirepro::agent {
namespace {

namespace control = minimpi::control;

// MPI promises that a test succeeds in the end.
constexpr std::uint8_t denials_max = 12;
// A thread polls this often in vain only when no other has anything to do.
constexpr std::uint64_t idle_turns_before_giving_up = 32;

bool strategy_is_in_charge() {
    return block->outcome.profile.steps >= block->plan.recipe.first_step && !block->taken.full();
}

void count_choice(DecisionKind kind) {
    ++block->outcome.profile.choices[static_cast<std::size_t>(kind)];
}

Place next_place(Thread& self, DecisionKind kind) {
    return {self.id, kind, self.choices[static_cast<std::size_t>(kind)]};
}

void record_switch(const Thread& self, const Decision& decision) {
    block->taken.push(decision);
    log_switch(self, decision);
}

bool is_among(std::span<const Label> labels, Label label) {
    return std::ranges::find(labels, label) != labels.end();
}

// Whether a poll that could succeed may say "not yet" instead. An exhaustive search need not tell
// that to a thread which heard it before in the very same state.
bool may_deny(Thread& self) {
    if (self.denials >= denials_max) {
        block->outcome.cut_polling_short = true;
        return false;
    }
    if (block->plan.recipe.kind != StrategyKind::replay_buffered)
        return true;
    const std::optional<CallerState> caller = state_of_caller(self, self.call_site);
    if (!caller)
        return true;
    const std::uint64_t state =
        mix(caller->fingerprint, reinterpret_cast<std::uintptr_t>(self.call_site)) +
        fingerprint_of_memory(self, caller->stack_pointer, [](const Thread&) { return false; });
    static constinit std::array<std::uint64_t, denials_max> denied_states{};
    denied_states[self.denials] = state;
    return std::ranges::count(std::span(denied_states).first(self.denials), state) == 0;
}

// The options that this run may take.
std::span<const Label> permitted(Thread& self, const control::Choice& choice) {
    static constexpr std::array<Label, 2> answers{control::no, control::yes};
    if (choice.kind == control::ChoiceKind::send_buffers && block->plan.buffering != Buffering::any)
        return std::span(answers).subspan(block->plan.buffering == Buffering::always ? 1 : 0, 1);
    if (choice.options.size() > 1 && choice.options.back() == control::nothing && !may_deny(self))
        return choice.options.first(choice.options.size() - 1);
    return choice.options;
}

void tell_option(Thread& self, const StoryChoice& made, const control::Choice& choice) {
    tell_choice(self, made, choice.operation, choice.subjects);
    const auto taken = static_cast<std::size_t>(
        std::ranges::find(choice.options, made.decision.value) - choice.options.begin());
    if (choice.kind == control::ChoiceKind::probe_sender && taken < choice.subjects.size())
        tell(self, {.type = Moment::Type::probed,
                    .token = choice.operation,
                    .other = choice.subjects[taken]});
}

} // namespace

std::size_t decide_thread(Thread& self, std::span<const strategy::Candidate> candidates) {
    if (candidates.size() == 1)
        return 0;
    count_choice(DecisionKind::next_thread);
    const Place place{self.id, DecisionKind::next_thread, self.points, self.accesses};
    const std::size_t index =
        strategy_is_in_charge() ? job->strategy->pick_thread(place, candidates) : 0;
    if (index != 0)
        record_switch(self, {place, static_cast<Label>(candidates[index].id.packed)});
    if (story_is_wanted())
        tell_choice(self, {{place, static_cast<Label>(candidates[index].id.packed)}, index != 0});
    return index;
}

std::size_t decide_waiter(Thread& self, std::span<const Label> waiters) {
    count_choice(DecisionKind::woken_waiter);
    const Place place = next_place(self, DecisionKind::woken_waiter);
    ++self.choices[static_cast<std::size_t>(place.kind)];
    const Label waiter =
        strategy_is_in_charge() ? job->strategy->pick_option(place, waiters) : waiters.front();
    const bool departs = waiter != waiters.front() && is_among(waiters, waiter);
    if (story_is_wanted())
        tell_choice(self, {{place, departs ? waiter : waiters.front()}, departs});
    if (!departs)
        return 0;
    record_switch(self, {place, waiter});
    return static_cast<std::size_t>(std::ranges::find(waiters, waiter) - waiters.begin());
}

Label decide_option(Thread& self, const control::Choice& choice) {
    const auto kind = static_cast<DecisionKind>(choice.kind);
    const std::span<const Label> options = permitted(self, choice);
    LiveOperation* operation = find_operation(choice.operation);
    const Place place = operation != nullptr ? Place{operation->thread, kind, operation->ordinal}
                                             : next_place(self, kind);
    bool& waited = operation != nullptr ? operation->declined : self.pick_declined;
    const bool must_choose =
        self.must_choose_epoch == job->epoch || idle_turns_of(self) > idle_turns_before_giving_up;

    Label label = strategy_is_in_charge() ? job->strategy->pick_option(place, options) : options[0];
    if (!is_among(options, label)) {
        const bool may_come =
            says_what_a_call_got(kind) && label >= 0 &&
            (kind != DecisionKind::request_pick || is_among(choice.not_ready, label));
        if (may_come && !must_choose) {
            waited = true;
            self.declined_epoch = job->epoch;
            return control::declined;
        }
        block->outcome.abandoned_decision |= std::exchange(waited, false);
        label = options.front();
    }

    // Waiting for an option changed the run, even if that option is the default by now.
    const bool departs = std::exchange(waited, false) || label != options.front();
    if (departs)
        block->taken.push({place, label});
    if (operation == nullptr)
        ++self.choices[static_cast<std::size_t>(kind)];
    if (options.size() > 1)
        count_choice(kind);
    if (says_what_a_call_got(kind) && options.front() != control::nothing)
        self.denials = label == control::nothing ? self.denials + 1 : 0;
    // The job is not idle: it is we who hold it up.
    if (label == control::nothing && options.front() != control::nothing)
        note_progress();
    self.declined_epoch = 0;
    hash_event(static_cast<std::uint64_t>(kind) << 32U | static_cast<std::uint32_t>(label));
    log_choice(self, {place, label}, departs, choice, options);
    if (story_is_wanted())
        tell_option(self, {{place, label}, departs}, choice);
    return label;
}

} // namespace mpirepro::agent
