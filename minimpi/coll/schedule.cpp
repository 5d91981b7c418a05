// Writes down a collective's steps.
#include "coll/schedule.hpp"

#include "control/job.hpp"

#include <algorithm>
#include <bitset>
#include <cinttypes>

namespace minimpi::coll {
namespace {

// Enough for most collectives on a few ranks, and small enough for malloc's fastest path.
constexpr std::size_t steps_reserved = 12;

} // namespace

Schedule::Schedule(Communicator& communicator)
    : comm(communicator), rank(comm.rank), size(comm.peers().size()) {
    steps_.reserve(steps_reserved);
    comm.retain();
}

Schedule::~Schedule() {
    release(&comm);
}

void Schedule::send(int peer, const Block& from) {
    if (from.bytes() != 0)
        steps_.push_back({.kind = Step::Kind::send, .peer = peer, .from = from});
}

void Schedule::receive(int peer, const Block& to) {
    if (to.bytes() != 0)
        steps_.push_back({.kind = Step::Kind::receive, .peer = peer, .to = to});
}

void Schedule::copy(const Block& from, const Block& to) {
    if (from.bytes() > to.bytes())
        fail(MPI_ERR_TRUNCATE,
             "this rank sends itself %" PRIu64 " bytes, and has room for %" PRIu64, from.bytes(),
             to.bytes());
    const bool already_there = from.base == to.base && from.type.get() == to.type.get();
    if (from.bytes() != 0 && !already_there)
        steps_.push_back({.kind = Step::Kind::copy, .from = from, .to = to});
}

void Schedule::combine(const Block& left, const Block& right) {
    if (right.bytes() != 0)
        steps_.push_back({.kind = Step::Kind::combine, .from = left, .to = right});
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

bool Schedule::synchronises() const {
    std::bitset<job::ranks_max> heard_from;
    for (const Step& step : steps_)
        if (step.kind == Step::Kind::receive)
            heard_from[comm.world_rank_of(step.peer)] = true;
    heard_from[comm.group->world_ranks[rank]] = true;
    return synchronising_ || std::cmp_equal(heard_from.count(), comm.members().size());
}

std::uint64_t Schedule::bytes_moved() const {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    for (const Step& step : steps_) {
        sent += step.kind == Step::Kind::send ? step.from.bytes() : 0;
        received += step.kind == Step::Kind::receive ? step.to.bytes() : 0;
    }
    return std::max(sent, received);
}

} // namespace minimpi::coll
