// Ties collectives to requests and to the progress engine.
#include "coll/engine.hpp"

#include "coll/component.hpp"
#include "p2p/request.hpp"

namespace minimpi::coll {
namespace {

struct CollectiveRequest : Request {
    Collective* collective = nullptr;
};

Collective& collective_of(const Request& request) {
    return *static_cast<const CollectiveRequest&>(request).collective;
}

void destroy_collective(Collective* collective) {
    collective->~Collective();
    collective_blocks.give_back(collective);
}

void conclude_collective(Collective& collective) {
    active_requests.remove(collective);
    collective.request->outcome = collective.outcome();
    complete(*collective.request);
}

void start_collective(Request& request) {
    Collective& collective = collective_of(request);
    const bool stands_alone = collective.part_of == control::no_token;
    if (control::attached() && stands_alone)
        request.token = control::start(collective.describe());
    check::on<check::collective_started>(collective.schedule, request.token);
    collective.enter(stands_alone ? request.token : collective.part_of);
    active_requests.push_back(collective);
    if (collective.advance())
        conclude_collective(collective);
}

constexpr RequestMethods collective_methods{
    .start = start_collective,
    .cancel = [](Request&) { fail(MPI_ERR_REQUEST, "a collective cannot be cancelled"); },
    .name_awaited = [](const Request& request) { collective_of(request).name_awaited(); },
    .dispose = [](Request& request) { destroy_collective(&collective_of(request)); },
};

Request& prepare_collective(Communicator& comm, Plan plan, bool persistent) {
    std::unique_ptr<Collective, decltype(&destroy_collective)> collective(
        new (collective_blocks.take()) Collective(comm), destroy_collective);
    plan(collective->schedule);
    auto& request = make_request<CollectiveRequest>();
    request.methods = &collective_methods;
    request.scope = &comm;
    request.persistent = persistent;
    collective->enlist(persistent);
    collective->request = &request;
    request.collective = collective.release();
    return request;
}

} // namespace

bool progress_collectives() {
    bool worked = false;
    for (Collective* collective = active_requests.front(); collective != nullptr;) {
        const bool can_advance = collective->can_advance();
        const bool over = can_advance && collective->advance();
        // Only now: while an operator runs, other threads may change the rest of the list.
        Collective* const following = active_requests.next(*collective);
        if (over)
            conclude_collective(*collective);
        worked |= can_advance;
        collective = following;
    }
    return worked;
}

void run_blocking(Communicator& comm, Plan plan, control::Token part_of) {
    Request& request = prepare_collective(comm, plan, false);
    collective_of(request).part_of = part_of;
    collective_of(request).schedule.blocks_caller = true;
    start(request);
    wait_for(request);
    const Outcome outcome = reveal(request);
    free_request(request);
    require_success(outcome, &comm);
}

Request& start_nonblocking(Communicator& comm, Plan plan) {
    Request& request = prepare_collective(comm, plan, false);
    start(request);
    return request;
}

Request& make_persistent(Communicator& comm, Plan plan) {
    return prepare_collective(comm, plan, true);
}

} // namespace minimpi::coll
