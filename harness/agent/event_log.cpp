// Writes down what happened, for the harness to explain or to plan further runs from.
#include "agent/event_log.hpp"

namespace mpirepro::agent {
namespace {

// Kept free for the final state.
constexpr std::size_t reserved_events = std::size_t{1} << 16U;

OperationView describe(const LiveOperation* operation) {
    if (operation == nullptr)
        return {};
    return {operation->token, operation->thread, operation->what,
            call_of(operation->function, operation->site)};
}

void append(const Event& event) {
    if (block->events.size + reserved_events < events_max)
        block->events.push(event);
    else
        block->outcome.log_overflowed = true;
}

} // namespace

Call call_of(const char* function, const void* site) {
    Call call;
    call.function.assign(function != nullptr ? function : "");
    call.return_address = reinterpret_cast<std::uintptr_t>(site);
    return call;
}

void log_operation(Event::Type type, const Thread& self, const LiveOperation& operation,
                   Token receive) {
    if (block->plan.logging == Logging::everything)
        append({.type = type,
                .thread = self.id,
                .receive = receive,
                .operation = describe(&operation)});
}

void log_switch(const Thread& self, const Decision& decision) {
    if (block->plan.logging == Logging::none)
        return;
    const bool at_access = self.next.kind == PointKind::read || self.next.kind == PointKind::write;
    const char* access = self.next.kind == PointKind::read ? "a read" : "a write";
    append({.type = Event::Type::chose,
            .departs = true,
            .thread = self.id,
            .decision = decision,
            .call = at_access ? call_of(access, self.next.site)
                              : call_of(self.function, self.call_site)});
}

void log_choice(const Thread& self, const Decision& decision, bool departs,
                const minimpi::control::Choice& choice, std::span<const Label> permitted) {
    const bool contested =
        decision.place.kind == DecisionKind::wildcard_sender && permitted.size() > 1;
    if (block->plan.logging == Logging::none ||
        (block->plan.logging == Logging::notable && !departs && !contested))
        return;
    append({.type = Event::Type::chose,
            .departs = departs,
            .thread = self.id,
            .decision = decision,
            .call = call_of(self.function, self.call_site),
            .operation = describe(find_operation(choice.operation))});
    for (std::size_t index = 0; index < permitted.size(); ++index)
        append({.type = Event::Type::offered,
                .decision = {decision.place, permitted[index]},
                .operation =
                    describe(index < choice.subjects.size() ? find_operation(choice.subjects[index])
                                                            : nullptr)});
    for (const Label label : choice.not_ready)
        append({.type = Event::Type::not_ready, .decision = {decision.place, label}});
}

void log_unmatched(const LiveOperation& send) {
    block->events.push({.type = Event::Type::unmatched, .operation = describe(&send)});
}

void log_final_state() {
    block->threads.size = job->slots_used;
    for (const Thread& thread : job->slots()) {
        ThreadView& view = view_of(thread);
        view.id = thread.id;
        view.alive = thread.state != ThreadState::vacant;
        view.call = call_of(thread.function, thread.call_site);
        if (view.alive && thread.mpi_depth > 0)
            for (const Awaited& awaited : thread.awaited.view())
                block->events.push({.type = Event::Type::awaited,
                                    .thread = thread.id,
                                    .decision = {{}, awaited.peer},
                                    .operation = describe(find_operation(awaited.operation))});
    }
    log_unmatched_sends();
}

} // namespace mpirepro::agent
