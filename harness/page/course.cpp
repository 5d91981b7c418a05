// Reads a run's moments as steps, with the messages and wakings between them.
#include "page/course.hpp"

#include <unordered_map>

namespace mpirepro::page {
namespace {

using minimpi::control::Token;
using MomentType = agent::Moment::Type;

// Tokens come back in a long run, so an operation is known by its token and its ordinal.
using OperationName = std::uint64_t;
constexpr OperationName no_operation = 0;

OperationName operation_named(Token token, std::uint64_t ordinal) {
    return token != minimpi::control::no_token ? ordinal << 32U | token : no_operation;
}

OperationName operation_of(const agent::Moment& moment) {
    return operation_named(moment.token, moment.object);
}

class CourseReader {
public:
    explicit CourseReader(const RunResult& run) : story_(run.inspection.story) {
        course_.run = &run;
    }

    Course read() {
        for (position_ = 0; position_ < story_.moments.size(); ++position_)
            read(story_.moments[position_]);
        link_messages();
        for (const auto& [thread, state] : threads_)
            course_.threads.insert(thread);
        return std::move(course_);
    }

private:
    struct ThreadState {
        std::optional<std::size_t> call; // steps
        std::optional<std::size_t> latest;
        std::vector<std::size_t> wakers;
        std::uint64_t call_number = 0;
    };
    struct OperationSteps {
        std::optional<std::size_t> start;
        std::optional<std::size_t> finish;
        OperationName send = no_operation; // that it took or saw
        bool is_wildcard = false;
    };
    struct Offer {
        OperationName option;
        OperationName subject;
        std::size_t step;
    };

    CourseStep& step(std::size_t index) { return course_.steps[index]; }

    void note_waking(ThreadState& thread, std::size_t index) {
        for (const std::size_t waker : std::exchange(thread.wakers, {}))
            course_.links.push_back({ArrowKind::wake, waker, index});
    }

    std::size_t add_step(StepKind kind, const agent::Moment& moment) {
        ThreadState& thread = threads_[moment.thread];
        const std::size_t index = course_.steps.size();
        course_.steps.push_back(
            {.kind = kind,
             .thread = moment.thread,
             .call = &story_.calls[moment.call],
             .call_number = moment.call_number,
             .began = position_,
             .ended = position_,
             .object = moment.token == minimpi::control::no_token ? moment.object : 0,
             .value = moment.value,
             .is_after_failure = has_failed_});
        CourseStep& added = course_.steps.back();
        if (moment.sample && *moment.sample < story_.samples.size())
            added.stack = &story_.samples[*moment.sample];
        added.calls_before =
            moment.call_number - thread.call_number - (kind == StepKind::call ? 1 : 0);
        added.follows_forgotten = added.calls_before > 0;
        if (kind != StepKind::call && thread.call && step(*thread.call).is_open &&
            step(*thread.call).call_number == moment.call_number)
            added.inside = thread.call;
        thread.call_number = moment.call_number;
        thread.latest = index;
        note_waking(thread, index);
        return index;
    }

    // A wait on a condition ends by locking its mutex, which the agent tells as a call.
    bool resumes_condition_wait(const ThreadState& thread, const agent::Moment& moment) {
        return thread.call && moment.type == MomentType::called &&
               step(*thread.call).call == &story_.calls[moment.call] &&
               step(*thread.call).object != moment.object &&
               step(*thread.call).call_number + 1 == moment.call_number &&
               (step(*thread.call).has_in_name("cond_") ||
                step(*thread.call).has_in_name("cnd_")) &&
               step(*thread.call).has_in_name("wait");
    }

    // The step of the call that the moment belongs to. Its beginning may have been forgotten.
    std::size_t call_step(const agent::Moment& moment) {
        ThreadState& thread = threads_[moment.thread];
        if (resumes_condition_wait(thread, moment))
            step(*thread.call).call_number = thread.call_number = moment.call_number;
        if (thread.call && step(*thread.call).call_number == moment.call_number)
            return *thread.call;
        if (thread.call)
            step(*thread.call).is_open = false;
        // An access may have counted this call among the forgotten.
        thread.call_number = std::min(thread.call_number, moment.call_number - 1);
        thread.call = add_step(StepKind::call, moment);
        step(*thread.call).is_open = step(*thread.call).is_mpi_call();
        return *thread.call;
    }

    void read(const agent::Moment& moment) {
        switch (moment.type) {
        case MomentType::read:
        case MomentType::wrote: add_step(StepKind::access, moment); break;
        case MomentType::chose: choose(moment); break;
        case MomentType::offered:
            if (offering_ && story_.moments[position_ - 1].call_number == moment.call_number)
                offers_.push_back({operation_of(moment), offering_->subject, offering_->step});
            break;
        case MomentType::matched:
        case MomentType::probed:
            operations_[operation_of(moment)].send =
                operation_named(moment.other, static_cast<std::uint64_t>(moment.value.value_or(0)));
            break;
        case MomentType::woke:
            if (const std::optional<std::size_t> waker = threads_[moment.thread].latest)
                threads_[ThreadId{moment.other}].wakers.push_back(*waker);
            break;
        case MomentType::failed: fail(moment); break;
        default:
            if (moment.call_number > 0)
                read_within_call(moment, call_step(moment));
        }
    }

    void read_within_call(const agent::Moment& moment, std::size_t index) {
        CourseStep& call = step(index);
        switch (moment.type) {
        case MomentType::blocked: call.is_open = true; break;
        case MomentType::polled_in_vain: call.is_futile = true; break;
        case MomentType::returned:
            call.is_open = false;
            call.ended = position_;
            note_waking(threads_[moment.thread], index);
            leave_collective(index);
            break;
        case MomentType::started:
            call.started.push_back(moment.what);
            operations_[operation_of(moment)] = {.start = index};
            latest_start_[moment.token] = index;
            if (moment.what.kind == Operation::Kind::collective)
                in_collective_[moment.what.context].push_back(index);
            break;
        case MomentType::finished: finish(moment, index); break;
        default: break;
        }
    }

    void finish(const agent::Moment& moment, std::size_t index) {
        OperationSteps& operation = operations_[operation_of(moment)];
        operation.finish = index;
        operation.is_wildcard = moment.what.peer == minimpi::control::any_peer;
        step(index).finished.push_back(moment.what);
        step(index).ended = position_;

        if (moment.what.kind == Operation::Kind::probe) {
            link_message(ArrowKind::sighting, operation);
            operations_.erase(operation_of(moment));
        }
    }

    // Those that are in a blocking collective when the first of them leaves it were there at once.
    void leave_collective(std::size_t index) {
        const std::vector<Operation>& started = step(index).started;
        const auto collective =
            std::ranges::find(started, Operation::Kind::collective, &Operation::kind);
        if (collective == started.end() || step(index).band)
            return;
        std::erase_if(in_collective_[collective->context], [&](std::size_t other) {
            const bool together =
                other == index ||
                (step(other).is_open && step(other).function() == step(index).function());
            if (together && !step(index).finished.empty())
                step(other).band = index;
            return together || !step(other).is_open;
        });
    }

    void choose(const agent::Moment& moment) {
        const bool is_pause =
            story_.choices[moment.other].decision.place.kind == DecisionKind::next_thread;
        if (!is_pause && moment.call_number == 0)
            return;
        const std::size_t current =
            is_pause ? add_step(StepKind::pause, moment) : call_step(moment);
        const auto subject = operations_.find(operation_of(moment));
        const std::size_t marked =
            subject != operations_.end() ? subject->second.start.value_or(current) : current;
        step(marked).choices.push_back(moment.other);
        if (step(current).stack == nullptr && moment.sample &&
            *moment.sample < story_.samples.size())
            step(current).stack = &story_.samples[*moment.sample];
        const Decision& decision = story_.choices[moment.other].decision;
        const ThreadId next{static_cast<std::uint32_t>(decision.value)};
        if (is_pause && next != moment.thread)
            threads_[next].wakers.push_back(current);
        const bool is_probe = decision.place.kind == DecisionKind::probe_sender;
        offering_ = {.subject = is_probe ? no_operation : operation_of(moment), .step = current};
    }

    void fail(const agent::Moment& moment) {
        const RunFailure& failure = course_.run->failures.at(moment.other);
        if (failure.signature.cause == HangCause::deadlock)
            return;
        CourseStep& added = step(add_step(StepKind::failure, moment));
        added.failure = &failure;
        added.stack = &failure.signature.stack;
        added.is_after_failure = false;
        has_failed_ = true;
    }

    OperationSteps steps_of(OperationName name) const {
        const auto found = operations_.find(name);
        return found != operations_.end() ? found->second : OperationSteps{};
    }

    void link_message(ArrowKind kind, const OperationSteps& receive) {
        const std::optional<std::size_t> from = steps_of(receive.send).start;
        const std::optional<std::size_t> to = receive.finish ? receive.finish : receive.start;
        if (!from || !to)
            return;
        course_.links.push_back({kind, *from, *to});
        if (receive.is_wildcard)
            step(*to).senders.push_back(step(*from).thread.rank());
    }

    void link_messages() {
        for (const auto& [name, operation] : operations_)
            link_message(ArrowKind::message, operation);
        std::ranges::stable_sort(course_.links, {},
                                 [](const Link& link) { return std::pair(link.to, link.from); });
        for (const Offer& offer : offers_) {
            // An option is a send, or a request that may have received one.
            const OperationSteps option = steps_of(offer.option);
            const bool is_receive = option.send != no_operation;
            const auto from = is_receive ? steps_of(option.send).start : option.start;
            const std::size_t to = steps_of(offer.subject).finish.value_or(offer.step);
            const auto is_taken = [&](const Link& link) {
                return link.from == from && link.to == to;
            };
            if (from && step(*from).thread != step(to).thread &&
                std::ranges::none_of(course_.links, is_taken))
                course_.links.push_back({ArrowKind::possible, *from, to});
        }
        for (const agent::Event& event : course_.run->events)
            if (const auto send = latest_start_.find(event.operation.token);
                send != latest_start_.end() && event.type == agent::Event::Type::unmatched)
                step(send->second).is_unreceived = true;
    }

    const Story& story_;
    Course course_;
    std::size_t position_ = 0;
    bool has_failed_ = false;
    std::map<ThreadId, ThreadState> threads_;
    std::unordered_map<OperationName, OperationSteps> operations_;
    std::unordered_map<Token, std::size_t> latest_start_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> in_collective_; // by context
    std::optional<Offer> offering_;
    std::vector<Offer> offers_;
};

} // namespace

Course course_of(const RunResult& run) {
    return CourseReader(run).read();
}

} // namespace mpirepro::page
