// Checks a transfer's arguments, its range and its epoch, all at the origin.
#include "rma/issue.hpp"

#include "datatype/predefined.hpp"
#include "rma/direct.hpp"

namespace minimpi::rma {
namespace {

Memory checked_memory(const LocalArguments& arguments) {
    const Datatype& type = datatype_from(arguments.type);
    check_buffer(arguments.address, arguments.count, type);
    return {&type, const_cast<void*>(arguments.address), type.bytes(arguments.count)};
}

void require_room(std::uint64_t bytes, std::uint64_t room, const char* where) {
    if (bytes > room)
        fail(MPI_ERR_TRUNCATE, "%lu bytes do not fit in the %s buffer of %lu", bytes, where, room);
}

void check_comparison(const Datatype& type, const void* compare) {
    using enum datatype::Family;
    const datatype::Family family = datatype::content_of(type).family;
    require(family == c_signed || family == c_unsigned || family == other_integer ||
                family == logical || family == byte,
            MPI_ERR_TYPE, "only integers, logical values and bytes can be compared and swapped");
    require(compare != nullptr, MPI_ERR_BUFFER, "the buffer to compare with is null");
}

void require_same_basic_type(const Memory& memory, const Datatype& type) {
    require(memory.type->basic == type.basic || memory.bytes == 0 || type.size == 0, MPI_ERR_TYPE,
            "the origin's and the target's data are not of the same predefined type");
}

void check_buffers(Move& move, const Order& order, std::uint64_t target_bytes) {
    if (move.action != Action::get && order.op != MPI_NO_OP)
        move.source = checked_memory(order.source);
    if (move.fetches())
        move.result = checked_memory(order.result);
    if (move.is_ordered()) {
        move.op = accumulation_from(order.op, *move.type);
        require(order.op != MPI_NO_OP || move.fetches(), MPI_ERR_OP,
                "MPI_NO_OP is only for calls that fetch");
        require_same_basic_type(move.source, *move.type);
        require_same_basic_type(move.result, *move.type);
    }
    if (move.action == Action::compare_and_swap)
        check_comparison(*move.type, order.compare);
    require_room(move.source.bytes, target_bytes, "target");
    if (move.fetches())
        require_room(target_bytes, std::exchange(move.result.bytes, target_bytes), "origin");
}

// True if the transfer belongs to a fence epoch.
bool check_epoch(Window& window, int rank, bool has_request) {
    require(!has_request || window.in_passive_epoch(), MPI_ERR_RMA_SYNC,
            "a transfer with a request needs MPI_Win_lock or MPI_Win_lock_all");
    const Access access = rank == MPI_PROC_NULL ? Access::none : window.target(rank).access;
    if (!window.in_passive_epoch() && !window.started) {
        require(window.after_fence, MPI_ERR_RMA_SYNC,
                "no lock, fence or MPI_Win_start has opened an epoch");
        return true;
    }
    if (rank != MPI_PROC_NULL && (access == Access::none || access == Access::changing))
        fail(MPI_ERR_RMA_SYNC, "rank %d is %s", rank,
             window.started ? "not in the group of MPI_Win_start" : "not locked");
    return false;
}

std::int64_t checked_offset(const Window& window, const TargetArguments& target,
                            const Datatype& type, std::uint64_t bytes) {
    // Only the target knows what is attached.
    if (window.flavor == MPI_WIN_FLAVOR_DYNAMIC)
        return target.displacement;
    require(target.displacement >= 0, MPI_ERR_DISP, "the target displacement is negative");
    const Region& region = window.regions[target.rank];
    const Footprint touched =
        type.is_contiguous() ? Footprint{type.true_lower_bound, static_cast<std::int64_t>(bytes)}
                             : footprint(type, target.count);
    std::int64_t offset = 0;
    std::int64_t start = 0;
    if (__builtin_mul_overflow(target.displacement, region.unit, &offset) ||
        __builtin_add_overflow(offset, touched.start, &start) || start < 0 ||
        touched.bytes > region.bytes - start)
        fail(MPI_ERR_RMA_RANGE,
             "%ld bytes at displacement %ld, in units of %d, leave rank %d's window of %ld bytes",
             touched.bytes, target.displacement, region.unit, target.rank, region.bytes);
    return offset;
}

// Tells a scheduler of the transfer, and asks whether to hold it back.
[[gnu::cold, gnu::noinline]] Begun announce_transfer(Window& window, const Move& move,
                                                     bool has_request) {
    Target& target = window.targets[move.rank];
    const control::Token token =
        control::start(window.operation(move.rank, std::max(move.source.bytes, move.result.bytes)));
    if (!has_request && token != control::no_token)
        target.tokens.push_back(token);
    const bool must_follow = move.is_ordered() && target.held_accumulates > 0;
    return {token, Datatype::displaced(window.regions[move.rank].base, move.offset),
            must_follow || control::ask(control::ChoiceKind::rma_lands_late, token, false)};
}

} // namespace

// The entry points this. Seldom made calls get copies, so the originals stay in registers.
void issue(Window& window, const Order& order, MPI_Request* request) {
    Move move{order.action, order.target.rank, &datatype_from(order.target.type)};
    move.compare = order.compare;
    const std::uint64_t target_bytes = move.type->bytes(order.target.count);
    const bool fenced = check_epoch(window, move.rank, request != nullptr);
    if (move.rank != MPI_PROC_NULL)
        check_buffers(move, order, target_bytes);
    if (move.source.bytes == 0 && move.result.bytes == 0) [[unlikely]] {
        if (request)
            *request = finished_request(window, control::no_token);
        return;
    }
    move.offset = checked_offset(window, order.target, *move.type, target_bytes);
    window.in_fence_epoch |= fenced;

    const Begun begun =
        control::attached() ? announce_transfer(window, Move(move), request != nullptr) : Begun{};
    const Target& target = window.targets[move.rank];
    const bool can_go_now = window.is_direct() && !begun.is_held && target.sent == target.released;
    if (!can_go_now || !move_directly(window, target, move))
        (new Transfer(window, Move(move)))->begin(Begun(begun), request);
    else if (request)
        *request = finished_request(window, begun.token);
    if (control::attached())
        check::shielded<check::transfer_issued>(window, Order(order), Begun(begun));
}

} // namespace minimpi::rma
