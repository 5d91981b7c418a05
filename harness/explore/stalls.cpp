// Reduces buffering: finds the few ways of not buffering that could hang a behaviour.
#include "explore/stalls.hpp"

#include <deque>
#include <map>
#include <set>

namespace mpirepro {
namespace {

using TracedKind = minimpi::control::Operation::Kind;

// How many of its steps each rank has taken.
using Cut = std::vector<std::size_t>;

class PaperRun {
public:
    explicit PaperRun(const Trace& trace)
        : trace_(trace), start_step_(trace.operations.size()),
          members_of_(trace.operations.size()) {
        for (const std::vector<TracedStep>& steps : trace.steps) {
            std::map<std::pair<std::uint64_t, std::string_view>, std::size_t> entered;
            for (std::size_t number = 0; number < steps.size(); ++number) {
                const std::size_t index = steps[number].operation;
                const agent::OperationView& view = trace.operations[index].view;
                if (steps[number].finishes)
                    continue;
                start_step_[index] = number;
                if (view.what.kind != TracedKind::collective)
                    continue;
                const std::pair name{view.what.context, view.call.function.view()};
                members_of_[index] = &collectives_[{name, entered[name]++}];
                members_of_[index]->push_back(index);
            }
        }
    }

    // Takes every step that needs no release.
    Cut advanced(Cut cut) const {
        for (bool moved = true; std::exchange(moved, false);)
            for (std::size_t rank = 0; rank < cut.size(); ++rank)
                for (; next_step(cut, rank) != nullptr && can_take(*next_step(cut, rank), cut);
                     ++cut[rank])
                    moved = true;
        return cut;
    }

    const TracedStep* next_step(const Cut& cut, std::size_t rank) const {
        return cut[rank] < trace_.steps[rank].size() ? &trace_.steps[rank][cut[rank]] : nullptr;
    }

    bool can_be_released(const TracedStep& step) const {
        const TracedOperation& operation = trace_.operations[step.operation];
        return operation.hold || operation.view.what.kind == TracedKind::collective;
    }

    Stall stall_at(const Cut& cut) const {
        Stall stall{{}, 0};
        std::set<std::size_t> pending;
        for (std::size_t rank = 0; rank < cut.size(); ++rank) {
            stall.identity = mix(stall.identity, cut[rank]);
            for (const TracedStep& step : std::span(trace_.steps[rank]).first(cut[rank])) {
                stall.identity = mix(stall.identity, identity_of(step, cut));
                if (step.finishes)
                    pending.erase(step.operation);
                else
                    pending.insert(step.operation);
            }
        }
        for (const std::size_t index : pending)
            if (trace_.operations[index].hold && !can_take({index, true}, cut))
                stall.holds.push_back(*trace_.operations[index].hold);
        return stall;
    }

private:
    bool has_started(std::size_t index, const Cut& cut) const {
        return start_step_[index] < cut[static_cast<std::size_t>(trace_.operations[index].rank())];
    }

    bool can_take(const TracedStep& step, const Cut& cut) const {
        const TracedOperation& operation = trace_.operations[step.operation];
        const TracedKind kind = operation.view.what.kind;
        if (!step.finishes ||
            (operation.is_send() && !operation.hold && kind != TracedKind::synchronous_send))
            return true;
        if (kind == TracedKind::collective)
            return std::ranges::all_of(*members_of_[step.operation], [&](std::size_t member) {
                return has_started(member, cut);
            });
        return operation.partner ? has_started(*operation.partner, cut) : !operation.hold;
    }

    std::uint64_t identity_of(const TracedStep& step, const Cut& cut) const {
        const TracedOperation& operation = trace_.operations[step.operation];
        std::uint64_t identity = mix(mix(operation.view.call.return_address, step.finishes ? 1 : 0),
                                     start_step_[step.operation]);
        if (operation.partner && has_started(*operation.partner, cut))
            identity = mix(mix(identity, start_step_[*operation.partner]),
                           trace_.operations[*operation.partner].view.thread.packed);
        return identity;
    }

    const Trace& trace_;
    std::vector<std::size_t> start_step_;
    std::map<std::pair<std::pair<std::uint64_t, std::string_view>, std::size_t>,
             std::vector<std::size_t>>
        collectives_;
    std::vector<std::vector<std::size_t>*> members_of_;
};

} // namespace

std::vector<Stall> find_stalls(const Trace& trace, std::size_t stalls_max) {
    const PaperRun run(trace);
    std::vector<Stall> stalls;
    std::deque<Cut> open{run.advanced(Cut(trace.steps.size()))};
    std::set<Cut> seen;
    for (; !open.empty() && stalls.size() < stalls_max; open.pop_front()) {
        const Cut cut = open.front();
        bool stalled = false;
        for (std::size_t rank = 0; rank < cut.size(); ++rank) {
            const TracedStep* step = run.next_step(cut, rank);
            stalled |= step != nullptr;
            if (step == nullptr || !run.can_be_released(*step))
                continue;
            Cut released = cut;
            ++released[rank];
            if (const auto [next, is_new] = seen.insert(run.advanced(released)); is_new)
                open.push_back(*next);
        }
        if (stalled)
            stalls.push_back(run.stall_at(cut));
    }
    return stalls;
}

} // namespace mpirepro
