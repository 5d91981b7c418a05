// Runs a schedule's rounds.
#include "coll/collective.hpp"

#include "p2p/request.hpp"

namespace minimpi::coll {

Collective::~Collective() {
    if (sheet_ != 0)
        attendance().leave();
}

void Collective::enlist(bool persistent) {
    Communicator& comm = schedule.comm;
    if (control::attached())
        check::shielded<check::collective_enlisted>(schedule, describe());
    traffic_.tag = comm.collectives_made++;
    traffic_.kernel = schedule.op.kernel;
    if (persistent)
        sheet_ =
            1 + static_cast<int>(comm.persistent_collectives_made++ % (Attendance::sheets - 1));
}

[[gnu::noinline]] control::Operation Collective::describe() const {
    return {.kind = control::Operation::Kind::collective,
            .peer = schedule.root,
            .context = schedule.comm.context,
            .bytes = schedule.bytes_moved()};
}

void Collective::enter(control::Token operation) {
    operation_ = operation;
    next_ = schedule.steps().data();
    end_ = next_ + schedule.steps().size();
    if (traffic_.outcome.error != MPI_SUCCESS) [[unlikely]]
        traffic_.outcome = {};
    if (control::attached())
        enter_attendance();
}

[[gnu::noinline]] void Collective::enter_attendance() {
    ordinal_ = attendance().enter();
    holds_ = !schedule.stays_local && !schedule.synchronises() &&
             control::ask(control::ChoiceKind::collective_synchronises, operation_, false);
    if (holds_)
        attendance().begin_waiting();
}

[[gnu::noinline]] bool Collective::all_have_entered() const {
    return attendance().all_entered(ordinal_);
}

// After an error the run goes on, so that the other ranks are not left waiting.
bool Collective::advance() {
    while (can_advance()) {
        if (!traffic_.carried.empty()) [[unlikely]]
            traffic_.free_carriers();
        if (next_ == end_) {
            if (holds_) [[unlikely]]
                attendance().end_waiting();
            holds_ = false;
            return true;
        }
        start_round();
    }
    return false;
}

void Collective::name_awaited() const {
    for (const Step& step : schedule.steps())
        if (step.carrier ? !step.carrier->is_complete() : step.traffic != nullptr)
            control::awaits(operation_, step.world_peer);
    if (holds_ && next_ == end_ && traffic_.is_over())
        attendance().name_absent(ordinal_, operation_);
}

void Collective::start_round() {
    while (next_ != end_) {
        Step& step = *next_++;
        if (step.kind == Step::Kind::send)
            start_send(step, traffic_);
        else if (step.kind == Step::Kind::receive)
            start_receive(step, traffic_);
        else if (step.kind == Step::Kind::copy)
            copy_typed(*step.from.type, step.from.base, *step.to.type, step.to.base, step.bytes);
        else if (step.kind == Step::Kind::combine)
            combine(step);
        else
            return;
    }
}

[[gnu::noinline]] void Collective::combine(const Step& step) {
    combining_ = true;
    schedule.op.apply(step.from.base, step.to.base, step.to.count, *step.to.type);
    combining_ = false;
}

} // namespace minimpi::coll
