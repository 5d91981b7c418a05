// One fully logged run of single-threaded ranks, as operations and what matched what.
#include "explore/trace.hpp"

#include <map>
#include <unordered_map>

namespace mpirepro {
namespace {

namespace control = minimpi::control;

bool could_receive(const TracedOperation& receive, const TracedOperation& send) {
    const control::Operation& wanted = receive.view.what;
    const control::Operation& sent = send.view.what;
    return send.is_send() && sent.peer == receive.rank() && sent.context == wanted.context &&
           (wanted.peer == control::any_peer || wanted.peer == send.rank()) &&
           (wanted.tag == control::any_tag || wanted.tag == sent.tag);
}

class TraceBuilder {
public:
    TraceBuilder(Trace& trace, int ranks)
        : trace_(trace), clocks_(static_cast<std::size_t>(ranks),
                                 std::vector<std::size_t>(static_cast<std::size_t>(ranks))) {
        trace_.steps.resize(clocks_.size());
    }

    void read(std::span<const agent::Event> events) {
        const std::vector<LoggedChoice> choices = choices_in(events);
        auto next_choice = choices.begin();
        for (position_ = 0; position_ < events.size(); ++position_) {
            const agent::Event& event = events[position_];
            switch (event.type) {
            case agent::Event::Type::started: start(event); break;
            case agent::Event::Type::matched: match(event); break;
            case agent::Event::Type::finished: finish(by_token_.at(event.operation.token)); break;
            case agent::Event::Type::chose: choose(*next_choice++); break;
            default: break;
            }
        }
    }

private:
    void start(const agent::Event& event) {
        const std::size_t index = by_token_[event.operation.token] = trace_.operations.size();
        TracedOperation& operation =
            trace_.operations.emplace_back(TracedOperation{event.operation, position_});
        const auto rank = static_cast<std::size_t>(operation.rank());
        if (operation.is_send())
            operation.clock = clocks_[rank];
        trace_.steps[rank].push_back({index, false});
    }

    void match(const agent::Event& event) {
        const std::size_t send = by_token_.at(event.operation.token);
        const std::size_t receive = by_token_.at(event.receive);
        trace_.operations[send].partner = receive;
        trace_.operations[send].matched_at = position_;
        trace_.operations[receive].partner = send;
    }

    void choose(const LoggedChoice& choice) {
        const auto found = by_token_.find(choice.chosen->operation.token);
        const auto operation =
            found != by_token_.end() ? std::optional(found->second) : std::nullopt;
        trace_.choices.push_back({choice, position_, operation});
        const DecisionKind kind = choice.place().kind;
        if (operation && kind == DecisionKind::probe_sender)
            probe_answers_[*operation] = choice.label();
        if (operation && choice.options.size() > 1 && kind == DecisionKind::send_buffers)
            trace_.operations[*operation].hold = {choice.place(), control::no};
        if (operation && kind == DecisionKind::collective_synchronises)
            trace_.operations[*operation].hold = {choice.place(), control::yes};
    }

    // A plain probe takes nothing, so the log has no match for it: it saw its sender's oldest.
    void find_probed_send(std::size_t index) {
        TracedOperation& probe = trace_.operations[index];
        const auto answer = probe_answers_.find(index);
        const Label sender = answer != probe_answers_.end() ? answer->second : probe.view.what.peer;
        const auto send =
            std::ranges::find_if(trace_.operations, [&](const TracedOperation& other) {
                return other.rank() == sender && !other.matched_at && could_receive(probe, other);
            });
        if (send != trace_.operations.end())
            probe.partner = static_cast<std::size_t>(send - trace_.operations.begin());
    }

    // Only messages count as causes. Missing a cause costs a futile run, never a behaviour.
    void finish(std::size_t index) {
        TracedOperation& operation = trace_.operations[index];
        if (operation.view.what.kind == control::Operation::Kind::probe && !operation.partner)
            find_probed_send(index);
        const auto rank = static_cast<std::size_t>(operation.rank());
        std::vector<std::size_t>& clock = clocks_[rank];
        if (!operation.is_send() && operation.partner) {
            std::ranges::transform(
                clock, trace_.operations[*operation.partner].clock, clock.begin(),
                [](std::size_t ours, std::size_t theirs) { return std::max(ours, theirs); });
            operation.finish_tick = ++clock[rank];
        } else if (operation.view.what.kind == control::Operation::Kind::probe) {
            operation.finish_tick = ++clock[rank];
        }
        trace_.steps[rank].push_back({index, true});
    }

    Trace& trace_;
    std::size_t position_ = 0;
    std::vector<std::vector<std::size_t>> clocks_;
    std::unordered_map<control::Token, std::size_t> by_token_;
    std::map<std::size_t, Label> probe_answers_;
};

} // namespace

Trace::Trace(std::span<const agent::Event> events, int ranks) {
    TraceBuilder(*this, ranks).read(events);
}

std::vector<Label> Trace::later_senders(const TracedChoice& choice) const {
    std::vector<Label> senders;
    if (!choice.operation)
        return senders;
    const TracedOperation& receive = operations[*choice.operation];
    for (const TracedOperation& send : operations)
        if (could_receive(receive, send) &&
            send.matched_at.value_or(choice.position) >= choice.position &&
            send.clock[static_cast<std::size_t>(receive.rank())] < receive.finish_tick)
            senders.push_back(send.rank());
    return senders;
}

} // namespace mpirepro
