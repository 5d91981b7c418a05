// Ties collectives to requests and to the progress engine.
#include "coll/engine.hpp"

#include "coll/component.hpp"
#include "coll/shelf.hpp"
#include "core/progress.hpp"
#include "p2p/request.hpp"

namespace minimpi::coll {
namespace {

struct CollectiveRequest : Request {
    Collective* collective = nullptr;
};

Collective& collective_of(const Request& request) {
    return *static_cast<const CollectiveRequest&>(request).collective;
}

void conclude_collective(Collective& collective) {
    active_requests.remove(collective);
    collective.request->outcome = collective.outcome();
    complete(*collective.request);
}

// Returns the operation that a scheduler knows it by, unless it is part of another.
control::Token begin_run(Collective& collective, control::Token part_of) {
    control::Token token = control::no_token;
    if (control::attached() && part_of == control::no_token) {
        token = control::start(collective.describe());
        check::shielded<check::collective_started>(collective.schedule, token);
    }
    collective.enter(part_of == control::no_token ? token : part_of);
    return token;
}

void start_collective(Request& request) {
    Collective& collective = collective_of(request);
    request.token = begin_run(collective, control::no_token);
    active_requests.push_back(collective);
    if (collective.advance())
        conclude_collective(collective);
}

constexpr RequestMethods collective_methods{
    .start = start_collective,
    .cancel = [](Request&) { fail(MPI_ERR_REQUEST, "a collective cannot be cancelled"); },
    .name_awaited = [](const Request& request) { collective_of(request).name_awaited(); },
    .dispose = [](Request& request) { put_away(collective_of(request)); },
};

Request& prepare_collective(Communicator& comm, Plan plan, Call call, bool persistent) {
    Collective& collective = obtain_collective(comm, call, plan);
    auto& request = make_request<CollectiveRequest>();
    request.methods = &collective_methods;
    request.scope = &comm;
    request.persistent = persistent;
    collective.enlist(persistent);
    collective.request = &request;
    request.collective = &collective;
    return request;
}

[[gnu::noinline]] bool advance_active_collectives() {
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

} // namespace

bool progress_collectives() {
    return !active_requests.empty() && advance_active_collectives();
}

// The caller's own thread advances it, so it needs no request and no place in the active list.
void run_blocking(Communicator& comm, Plan plan, control::Token part_of, Call call) {
    Collective& collective = obtain_collective(comm, call, plan);
    collective.schedule.blocks_caller = true;
    collective.enlist(false);
    control::Token token = begin_run(collective, part_of);
    while (!collective.advance())
        if (!take_next_message())
            wait_until([&] { return collective.can_advance(); },
                       [&] { collective.name_awaited(); });
    check::on<check::operation_revealed>(control::Token(token));
    control::finish(token);
    const Outcome outcome = collective.outcome();
    put_away(collective);
    require_success(outcome, &comm);
}

Request& start_nonblocking(Communicator& comm, Plan plan, Call call) {
    Request& request = prepare_collective(comm, plan, call, false);
    start(request);
    return request;
}

Request& make_persistent(Communicator& comm, Plan plan) {
    return prepare_collective(comm, plan, {}, true);
}

} // namespace minimpi::coll
