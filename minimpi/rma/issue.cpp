// Checks a transfer's arguments, its range and its epoch, all at the origin.
#include "rma/issue.hpp"

#include "datatype/description.hpp"
#include "datatype/operation.hpp"
#include "datatype/predefined.hpp"

#include <memory>

namespace minimpi::rma {
namespace {

Memory checked_memory(const LocalArguments& arguments) {
    const Datatype& type = datatype_from(arguments.type);
    check_buffer(arguments.address, arguments.count, type);
    return {type, const_cast<void*>(arguments.address), type.bytes(arguments.count)};
}

void require_room(std::uint64_t bytes, std::uint64_t room, const char* where) {
    if (bytes > room)
        fail(MPI_ERR_TRUNCATE, "%lu bytes do not fit in the %s buffer of %lu", bytes, where, room);
}

void check_accumulation(const Order& order, const Transfer& transfer, const Datatype& type) {
    accumulation_from(order.op, type);
    require(order.op != MPI_NO_OP || transfer.fetches(), MPI_ERR_OP,
            "MPI_NO_OP is only for calls that fetch");
    for (const Memory* memory : {&transfer.source, &transfer.result})
        require(memory->bytes == 0 || type.size == 0 || memory->type->basic == type.basic,
                MPI_ERR_TYPE,
                "the origin's and the target's data are not of the same predefined type");
    if (order.action != Action::compare_and_swap)
        return;
    using enum datatype::Family;
    const datatype::Family family = datatype::content_of(type).family;
    require(family == c_signed || family == c_unsigned || family == other_integer ||
                family == logical || family == byte,
            MPI_ERR_TYPE, "only integers, logical values and bytes can be compared and swapped");
    require(order.compare != nullptr, MPI_ERR_BUFFER, "the buffer to compare with is null");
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
                            const Datatype& type) {
    // Only the target knows what is attached.
    if (window.flavor == MPI_WIN_FLAVOR_DYNAMIC)
        return target.displacement;
    require(target.displacement >= 0, MPI_ERR_DISP, "the target displacement is negative");
    const Region& region = window.regions[target.rank];
    const Footprint touched = footprint(type, target.count);
    const __int128_t offset = __int128_t{target.displacement} * region.unit;
    if (offset + touched.start < 0 || offset + touched.start + touched.bytes > region.bytes)
        fail(MPI_ERR_RMA_RANGE,
             "%ld bytes at displacement %ld, in units of %d, leave rank %d's window of %ld bytes",
             touched.bytes, target.displacement, region.unit, target.rank, region.bytes);
    return static_cast<std::int64_t>(offset);
}

void write_prefix(Transfer& transfer, const Order& order, const Datatype& type) {
    if (!type.has(Datatype::predefined)) {
        transfer.prefix = datatype::describe(type);
        transfer.header.prefix_bytes = std::span(transfer.prefix).size_bytes();
        return;
    }
    transfer.header.type = type.basic;
    if (order.action == Action::compare_and_swap) {
        transfer.prefix.resize(sizeof(__int128_t) / sizeof(std::int64_t));
        std::memcpy(transfer.prefix.data(), order.compare, type.size);
        transfer.header.prefix_bytes = type.size;
    }
}

} // namespace

void issue(Window& window, const Order& order, MPI_Request* request) {
    const Datatype& type = datatype_from(order.target.type);
    const std::uint64_t target_bytes = type.bytes(order.target.count);
    const bool has_target = order.target.rank != MPI_PROC_NULL;

    auto transfer = std::make_unique<Transfer>();
    transfer->window = &window;
    transfer->rank = order.target.rank;
    Header& header = transfer->header;
    header.action = order.action;
    header.op = static_cast<std::uint8_t>(reinterpret_cast<std::uintptr_t>(order.op));
    header.amount = transfer->fetches() ? target_bytes : 0;
    const bool fenced = check_epoch(window, order.target.rank, request != nullptr);
    if (has_target) {
        if (order.op != MPI_NO_OP)
            transfer->source = checked_memory(order.source);
        transfer->result = checked_memory(order.result);
        if (transfer->is_ordered())
            check_accumulation(order, *transfer, type);
        require_room(transfer->source.bytes, target_bytes, "target");
        require_room(header.amount, transfer->result.bytes, "origin");
    }
    if (!has_target || (transfer->source.bytes == 0 && header.amount == 0)) {
        if (request)
            *request = finished_request(window);
        return;
    }
    header.offset = checked_offset(window, order.target, type);
    write_prefix(*transfer, order, type);
    window.in_fence_epoch |= fenced;
    const Begun begun = transfer.release()->begin(request);
    check::on<check::transfer_issued>(window, order, begun);
}

} // namespace minimpi::rma
