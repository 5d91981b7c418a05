// Finds conflicting accesses to the memory of a window.
//
// A transfer counts from its call until a synchronisation begins to complete it, or for a fence,
// until some rank has passed that. No order that the program sets up can end it sooner, so two
// accesses that meet here are concurrent. The search brings about the meeting.
#include "check/transfers.hpp"

#include "check/buffers.hpp"
#include "check/signature.hpp"
#include "core/process.hpp"
#include "rma/issue.hpp"

namespace minimpi::check {
namespace {

struct RemoteAccess : MemoryUse {
    using MemoryUse::MemoryUse;
    int target = 0; // a world rank
    bool is_passive = false;
};
// Keyed by the time of issue.
using RemoteAccesses = Map<std::uint64_t, RemoteAccess>;

struct Targets {
    static constexpr Book book = Book::targets;
    Map<int, MemoryIndex> by_rank; // in the addresses of that rank
    // Keyed by window, and by the number of its collectives before the epoch.
    Map<std::pair<Context, std::uint32_t>, RemoteAccesses> fenced;
};

// What this rank has issued to one target in one window.
struct Issued {
    Vector<control::Token> with_buffers;
    RemoteAccesses fetching;
    RemoteAccesses others;
};

struct Origins {
    Map<std::pair<Context, int>, Issued> by_target;
    HashMap<control::Token, std::pair<RemoteAccesses*, std::uint64_t>> fetching_requests;
};

Mode mode_at_target(const rma::Order& order) {
    if (order.action == rma::Action::put || order.action == rma::Action::get)
        return order.action == rma::Action::put ? Mode::writes : Mode::reads;
    return order.op == MPI_NO_OP ? Mode::reads_atomically : Mode::writes_atomically;
}

Data data_of(const rma::LocalArguments& buffer) {
    const Datatype& type = any_datatype_from(buffer.type);
    return {type, buffer.address, type.bytes(buffer.count)};
}

void report_conflict(const Call& call, const MemoryUse& earlier, int target) {
    report(Check::rma_conflict, call, earlier.call,
           "%s of rank %d and %s of rank %d touch the same memory of rank %d, with no "
           "synchronisation between them",
           call.function, call.rank, earlier.call.function, earlier.call.rank, target);
}

void retire_access(RemoteAccess& access) {
    book_of_job<Targets>().by_rank[access.target].remove(access);
}

void retire_all(RemoteAccesses& accesses) {
    for (auto& [time, access] : accesses)
        retire_access(access);
    accesses.clear();
}

MemoryIndex* accesses_to_this_rank() {
    auto& by_rank = book_of_job<Targets>().by_rank;
    const auto found = by_rank.find(process.rank);
    return found != by_rank.end() && !found->second.empty() ? &found->second : nullptr;
}

} // namespace

void transfer_issued(const rma::Window& window, const rma::Order& order, const rma::Begun& begun) {
    const Data source = data_of(order.op == MPI_NO_OP ? rma::LocalArguments{} : order.source);
    const Data result = data_of(order.result);
    const bool fetches =
        order.action != rma::Action::put && order.action != rma::Action::accumulate;
    const int rank = order.target.rank;
    Data place = data_of({begun.target_address, order.target.count, order.target.type});
    place.bytes = fetches ? place.bytes : source.bytes;

    Pending& pending = begin_pending(begun.token, control::Operation::Kind::rma);
    for (const Data* buffer : {&source, &result})
        Signature(buffer->type.get(), buffer->bytes)
            .require_match({place.type.get(), place.bytes}, pending.call, {}, "the origin",
                           "the target");
    pending.borrow(Mode::reads, source);
    pending.borrow(Mode::writes, {result.type, result.base, fetches ? place.bytes : 0});
    // A flush that another thread has begun may yet deliver the result.
    const bool lands_late = begun.is_held && order.action == rma::Action::get && !process.threaded;
    guard_buffers(pending, lands_late ? Unchanging::all_buffers : Unchanging::read_buffers);

    auto& targets = book_of_job<Targets>();
    auto& origins = book_of_rank<Origins>();
    Issued& issued = origins.by_target[{window.comm->context, rank}];
    issued.with_buffers.push_back(begun.token);
    RemoteAccesses& accesses =
        window.in_fence_epoch
            ? targets.fenced[{window.comm->context, window.comm->collectives_made}]
        : fetches ? issued.fetching
                  : issued.others;
    RemoteAccess& access =
        accesses.try_emplace(pending.started_at, pending.call, mode_at_target(order), place)
            .first->second;
    // Other ranks will look at it, and may be the ones to end it.
    access.list_pieces();
    access.data.type = {};
    access.target = window.comm->world_rank_of(rank);
    access.is_passive = window.in_passive_epoch();
    if (fetches && access.is_passive)
        origins.fetching_requests[begun.token] = {&accesses, pending.started_at};
    MemoryIndex& index = targets.by_rank[access.target];
    if (const MemoryUse* earlier = index.find_conflict(access))
        report_conflict(access.call, *earlier, access.target);
    index.add(access);
}

// A transfer whose result has arrived is over at the target too.
void note_transfer_request_complete(control::Token token) {
    if (const auto request = book_of_rank<Origins>().fetching_requests.extract(token))
        if (const auto access = request.mapped().first->extract(request.mapped().second))
            retire_access(access.mapped());
}

void transfers_completing(const rma::Window& window, std::span<const int> ranks, Reach reach) {
    auto& origins = book_of_rank<Origins>();
    for (const int rank : ranks) {
        const auto found = origins.by_target.find(std::pair(window.comm->context, rank));
        if (found == origins.by_target.end())
            continue;
        Issued& issued = found->second;
        for (const control::Token token : std::exchange(issued.with_buffers, {})) {
            origins.fetching_requests.erase(token);
            // The token of a request that is over may by now name something else.
            if (Pending* pending = find_pending(token);
                pending != nullptr && pending->kind == control::Operation::Kind::rma) {
                return_buffers(*pending);
                forget_pending(token);
            }
        }
        retire_all(issued.fetching);
        if (reach == Reach::target) {
            retire_all(issued.others);
            origins.by_target.erase(found);
        }
    }
}

void fence_passed(const rma::Window& window) {
    auto& fenced = book_of_job<Targets>().fenced;
    const Context context = window.comm->context;
    auto epoch = fenced.lower_bound(std::pair(context, 0U));
    while (epoch != fenced.end() &&
           epoch->first < std::pair(context, window.comm->collectives_made)) {
        retire_all(epoch->second);
        epoch = fenced.erase(epoch);
    }
}

bool check_against_remote_accesses(MemoryUse& buffer) {
    MemoryIndex* index = accesses_to_this_rank();
    const MemoryUse* remote = index ? index->find_conflict(buffer) : nullptr;
    if (remote != nullptr)
        report_conflict(buffer.call, *remote, process.rank);
    return remote != nullptr;
}

void check_against_remote_accesses(Range range, Mode mode, const Call& access) {
    MemoryIndex* index = accesses_to_this_rank();
    const MemoryUse* remote = index ? index->find_conflict(range, mode) : nullptr;
    // The unified memory model lets a rank poll its window for another's update.
    if (remote && (mode == Mode::writes || !static_cast<const RemoteAccess*>(remote)->is_passive))
        report_conflict(access, *remote, process.rank);
}

} // namespace minimpi::check
