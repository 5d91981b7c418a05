// Runs a schedule's rounds.
#include "coll/collective.hpp"

#include "p2p/internal.hpp"

#include <algorithm>

namespace minimpi::coll {
namespace {

p2p::Buffer buffer_of(const Block& block) {
    return {block.base, block.count, *block.type};
}

} // namespace

Collective::~Collective() {
    if (sheet_ != 0)
        attendance().leave();
}

void Collective::enlist(bool persistent) {
    Communicator& comm = schedule.comm;
    if (control::attached())
        check::shielded<check::collective_enlisted>(schedule, describe());
    tag_ = static_cast<int>(comm.collectives_made++ % collective_tags);
    if (persistent)
        sheet_ =
            1 + static_cast<int>(comm.persistent_collectives_made++ % (Attendance::sheets - 1));
}

control::Operation Collective::describe() const {
    return {.kind = control::Operation::Kind::collective,
            .peer = schedule.root,
            .context = schedule.comm.context,
            .bytes = schedule.bytes_moved()};
}

void Collective::enter(control::Token operation) {
    operation_ = operation;
    round_begin_ = round_end_ = 0;
    outcome_ = {};
    if (!control::attached())
        return;
    ordinal_ = attendance().enter();
    holds_ = !schedule.stays_local && !schedule.synchronises() &&
             control::ask(control::ChoiceKind::collective_synchronises, operation, false);
    if (holds_)
        attendance().begin_waiting();
}

bool Collective::can_advance() const {
    if (advancing_ || !round_is_over())
        return false;
    const bool has_steps_left = round_begin_ < schedule.steps().size();
    return has_steps_left || !holds_ || attendance().all_entered(ordinal_);
}

bool Collective::advance() {
    while (can_advance()) {
        if (round_begin_ == schedule.steps().size()) {
            if (std::exchange(holds_, false))
                attendance().end_waiting();
            return true;
        }
        advancing_ = true;
        retire_round();
        start_round();
        advancing_ = false;
    }
    return false;
}

void Collective::name_awaited() const {
    for (std::size_t index = round_begin_; index < round_end_; ++index)
        if (const Request* message = schedule.steps()[index].message)
            if (!message->is_complete())
                minimpi::name_awaited(*message);
    if (holds_ && round_begin_ == schedule.steps().size())
        attendance().name_absent(ordinal_, operation_);
}

bool Collective::round_is_over() const {
    const Step* const steps = schedule.steps().data();
    return std::all_of(steps + round_begin_, steps + round_end_, [](const Step& step) {
        return step.message == nullptr || step.message->is_complete();
    });
}

// After an error the run goes on, so that the other ranks are not left waiting.
void Collective::retire_round() {
    for (; round_begin_ < round_end_; ++round_begin_) {
        if (Request* message = std::exchange(schedule.steps()[round_begin_].message, nullptr)) {
            if (outcome_.error == MPI_SUCCESS && message->outcome.error != MPI_SUCCESS)
                outcome_ = message->outcome;
            free_request(*message);
        }
    }
}

void Collective::start_round() {
    Communicator& comm = schedule.comm;
    while (round_end_ < schedule.steps().size()) {
        Step& step = schedule.steps()[round_end_++];
        switch (step.kind) {
        case Step::Kind::send:
            step.message =
                &p2p::send_internal(comm, step.peer, tag_, buffer_of(step.from), operation_);
            break;
        case Step::Kind::receive:
            step.message =
                &p2p::receive_internal(comm, step.peer, tag_, buffer_of(step.to), operation_);
            break;
        case Step::Kind::copy:
            copy_typed(*step.from.type, step.from.base, *step.to.type, step.to.base,
                       step.from.bytes());
            break;
        case Step::Kind::combine:
            schedule.op.apply(step.from.base, step.to.base, step.to.count, *step.to.type);
            break;
        case Step::Kind::end_round: return;
        }
    }
}

} // namespace minimpi::coll
