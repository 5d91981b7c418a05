// Duplicates a communicator: one rank makes the context, and a schedule takes it to the others.
#include "comm/duplication.hpp"

#include "coll/algorithms.hpp"
#include "coll/engine.hpp"
#include "comm/creation.hpp"

namespace minimpi {
namespace {

// The context travels in scratch memory, because its maker may free the duplicate meanwhile.
void plan_context_for(coll::Schedule& schedule, Communicator& duplicate) {
    const coll::Block own = coll::block_of_bytes(&duplicate.context, sizeof(Context));
    const coll::Block travelling = schedule.scratch_like(own);
    const bool is_maker = schedule.comm.member_rank() == 0;
    if (is_maker) {
        duplicate.context = make_context();
        schedule.copy(own, travelling);
    }
    coll::plan_broadcast_to_members(schedule, travelling);
    schedule.end_round();
    if (!is_maker)
        schedule.copy(travelling, own);
}

Communicator* make_twin(const Communicator& parent) {
    return make_child(parent, parent.group->world_ranks, no_context,
                      parent.is_inter() ? parent.peers().world_ranks : WorldRanks());
}

Communicator* make_twin_with_attachments(Communicator& parent) {
    Communicator* twin = make_twin(parent);
    twin->topology = parent.topology;
    try {
        parent.attributes.copy_all(parent.as_owner(), twin->attributes);
    } catch (const Error&) {
        twin->attributes.erase_all(twin->as_owner());
        release(twin);
        throw;
    }
    return twin;
}

Communicator* agree_on_context(Communicator& parent, Communicator* twin, control::Token part_of) {
    coll::run_blocking(
        parent, [&](coll::Schedule& schedule) { plan_context_for(schedule, *twin); }, part_of);
    return twin;
}

} // namespace

Communicator* duplicate_communicator(Communicator& parent, control::Token part_of) {
    return agree_on_context(parent, make_twin(parent), part_of);
}

Communicator* duplicate_for_program(Communicator& parent) {
    return agree_on_context(parent, make_twin_with_attachments(parent), control::no_token);
}

std::pair<Communicator*, Request*> start_duplicate_for_program(Communicator& parent) {
    Communicator* twin = make_twin_with_attachments(parent);
    const auto plan = [&](coll::Schedule& schedule) { plan_context_for(schedule, *twin); };
    return {twin, &coll::start_nonblocking(parent, plan)};
}

} // namespace minimpi
