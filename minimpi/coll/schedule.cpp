// Writes down a collective's steps.
#include "coll/schedule.hpp"

#include "control/job.hpp"

#include <algorithm>
#include <bitset>
#include <cinttypes>

namespace minimpi::coll {
namespace {

// Enough for most collectives on a few ranks, and small enough for malloc's fastest path.
constexpr std::size_t steps_reserved = 10;

} // namespace

Schedule::Schedule(Communicator& communicator)
    : comm(communicator), rank(comm.rank), size(comm.peers().size()) {
    steps_.reserve(steps_reserved);
}

Step& Schedule::add_message(Step&& step, int peer) {
    step.peer = peer;
    step.world_peer = comm.world_rank_of(peer);
    step.bytes = (step.kind == Step::Kind::send ? step.from : step.to).bytes();
    return steps_.emplace_back(std::move(step));
}

void Schedule::send(int peer, const Block& from) {
    if (from.bytes() != 0)
        add_message(Step(Step::Kind::send, from), peer);
}

void Schedule::receive(int peer, const Block& to) {
    if (to.bytes() != 0)
        add_message(Step(Step::Kind::receive, {}, to), peer);
}

void Schedule::receive_and_combine(int peer, const Block& own, const Block& to) {
    if (to.bytes() != 0)
        add_message(Step(Step::Kind::receive, own, to), peer).result =
            peer < rank ? Step::Result::message_op_from : Step::Result::from_op_message;
}

void Schedule::copy(const Block& from, const Block& to) {
    if (from.bytes() > to.bytes())
        fail(MPI_ERR_TRUNCATE,
             "this rank sends itself %" PRIu64 " bytes, and has room for %" PRIu64, from.bytes(),
             to.bytes());
    const bool already_there = from.base == to.base && from.type.get() == to.type.get();
    if (from.bytes() != 0 && !already_there)
        steps_.emplace_back(Step::Kind::copy, from, to).bytes = from.bytes();
}

void Schedule::combine(const Block& left, const Block& right) {
    if (right.bytes() != 0)
        steps_.emplace_back(Step::Kind::combine, left, right);
}

// A program's operator may treat elements as C structs: so the base is aligned, and the last
// element has its padding.
Block Schedule::scratch_like(const Block& shape) {
    constexpr std::int64_t alignment = alignof(std::max_align_t);
    const Footprint touched = footprint(*shape.type, shape.count);
    const std::int64_t start = touched.start & -alignment;
    const std::int64_t padding =
        std::max<std::int64_t>(0, shape.type->extent - shape.type->true_extent);
    const std::size_t bytes = touched.start - start + touched.bytes + padding;
    scratch_.push_back({std::make_unique_for_overwrite<std::byte[]>(bytes), bytes});
    return {Datatype::displaced(scratch_.back().memory.get(), -start), shape.count, shape.type};
}

bool Schedule::is_scratch(const Block& block) const {
    const auto first = reinterpret_cast<std::uintptr_t>(block.type->first_byte(block.base));
    return std::ranges::any_of(scratch_, [&](const Scratch& scratch) {
        return first - reinterpret_cast<std::uintptr_t>(scratch.memory.get()) < scratch.bytes;
    });
}

std::size_t Schedule::scratch_bytes_held() const {
    std::size_t bytes = 0;
    for (const Scratch& scratch : scratch_)
        bytes += scratch.bytes;
    return bytes;
}

bool Schedule::synchronises() const {
    std::bitset<job::ranks_max> heard_from;
    for (const Step& step : steps_)
        if (step.kind == Step::Kind::receive)
            heard_from[step.world_peer] = true;
    heard_from[comm.group->world_ranks[rank]] = true;
    return synchronising_ || std::cmp_equal(heard_from.count(), comm.members().size());
}

std::uint64_t Schedule::bytes_moved() const {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    for (const Step& step : steps_) {
        sent += step.kind == Step::Kind::send ? step.bytes : 0;
        received += step.kind == Step::Kind::receive ? step.bytes : 0;
    }
    return std::max(sent, received);
}

} // namespace minimpi::coll
