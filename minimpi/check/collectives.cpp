// Compares the members' calls of each collective, before any of its data moves.
//
// It reads their schedules, not their arguments: whatever the collective and its algorithm, what
// one member sends to another must be what that one receives.
#include "check/collectives.hpp"

#include "check/buffers.hpp"
#include "check/signature.hpp"
#include "coll/schedule.hpp"
#include "core/process.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace minimpi::check {
namespace {

using StepKind = coll::Step::Kind;
using ByPeer = Map<int, Vector<Signature>>; // keyed by world rank

struct Member {
    Call call;
    int root = control::no_peer; // a world rank
    Operator op;
    bool gets_error_codes = false;
    ByPeer sent;
    ByPeer received;
};

struct Meeting {
    Vector<Member> members;
    std::size_t expected = 0;
};

struct Meetings {
    static constexpr Book book = Book::collectives;
    Map<std::pair<Context, std::uint32_t>, Meeting> open;
};

// The form with large counts matches the usual one.
std::string_view kind_of(const Call& call) {
    std::string_view name = call.function;
    name.remove_suffix(name.ends_with("_c") ? 2 : 0);
    return name;
}

const char* operator_name(const Operator& op) {
#define MINIMPI_NAMED(handle) std::pair(handle, #handle)
    for (const auto& [handle, name] :
         {MINIMPI_NAMED(MPI_SUM), MINIMPI_NAMED(MPI_PROD), MINIMPI_NAMED(MPI_MIN),
          MINIMPI_NAMED(MPI_MAX), MINIMPI_NAMED(MPI_MINLOC), MINIMPI_NAMED(MPI_MAXLOC),
          MINIMPI_NAMED(MPI_LAND), MINIMPI_NAMED(MPI_LOR), MINIMPI_NAMED(MPI_LXOR),
          MINIMPI_NAMED(MPI_BAND), MINIMPI_NAMED(MPI_BOR), MINIMPI_NAMED(MPI_BXOR)})
        if (op.function == nullptr && op.predefined == handle)
            return name;
#undef MINIMPI_NAMED
    // Two functions may well compute the same.
    return op.function != nullptr ? "an operator of its own" : nullptr;
}

std::span<const Signature> signatures_for(const ByPeer& all, const Member& peer) {
    const auto found = all.find(peer.call.rank);
    return found != all.end() ? found->second : std::span<const Signature>();
}

void compare_data(const Member& sender, const Member& receiver) {
    const std::span sent = signatures_for(sender.sent, receiver);
    const std::span received = signatures_for(receiver.received, sender);
    for (std::size_t index = 0; index < std::max(sent.size(), received.size()); ++index) {
        const std::uint64_t given = index < sent.size() ? sent[index].bytes() : 0;
        const std::uint64_t room = index < received.size() ? received[index].bytes() : 0;
        if (given == room) {
            sent[index].require_match(received[index], sender.call, receiver.call, "the sender",
                                      "the receiver");
            continue;
        }
        // One of the two may be about to get MPI_ERR_TRUNCATE.
        if (given == 0 || room == 0 || !(sender.gets_error_codes || receiver.gets_error_codes))
            report(Check::collective_size, sender.call, receiver.call,
                   "in %s, rank %d sends %" PRIu64 " bytes where rank %d expects %" PRIu64,
                   sender.call.function, sender.call.rank, given, receiver.call.rank, room);
        return;
    }
}

// False if they differ so much that their data mean nothing.
bool compare_calls(const Member& one, const Member& other) {
    const Call& first = one.call;
    const Call& second = other.call;
    if (kind_of(first) != kind_of(second)) {
        report(Check::collective_order, first, second,
               "rank %d calls %s where rank %d calls %s, on the same communicator or window",
               first.rank, first.function, second.rank, second.function);
        return false;
    }
    if (one.root >= 0 && other.root >= 0 && one.root != other.root) {
        report(Check::collective_root, first, second,
               "in %s, rank %d takes rank %d for the root, and rank %d takes rank %d",
               first.function, first.rank, one.root, second.rank, other.root);
        return false;
    }
    const char* const one_op = operator_name(one.op);
    const char* const other_op = operator_name(other.op);
    if (one_op && other_op && std::string_view(one_op) != other_op)
        report(Check::collective_operator, first, second,
               "in %s, rank %d reduces with %s, and rank %d with %s", first.function, first.rank,
               one_op, second.rank, other_op);
    return true;
}

void join_meeting(const Communicator& comm, Member member) {
    auto& open = book_of_job<Meetings>().open;
    const auto place = open.try_emplace({comm.context, comm.collectives_made}).first;
    Meeting& meeting = place->second;
    meeting.expected = comm.members().size();
    for (const Member& earlier : meeting.members) {
        // In rank order, so that the words do not depend on who came first.
        const bool is_lower = earlier.call.rank < member.call.rank;
        const Member& lower = is_lower ? earlier : member;
        const Member& higher = is_lower ? member : earlier;
        if (compare_calls(lower, higher)) {
            compare_data(lower, higher);
            compare_data(higher, lower);
        }
    }
    meeting.members.push_back(std::move(member));
    if (meeting.members.size() == meeting.expected)
        open.erase(place);
}

void borrow_block(Pending& pending, const coll::Schedule& schedule, Mode mode,
                  const coll::Block& block) {
    const Loan* last = pending.loans.empty() ? nullptr : &pending.loans.back();
    const bool repeats = last && last->mode == mode && last->data.base == block.base &&
                         last->data.type.get() == block.type.get() &&
                         last->data.bytes == block.bytes();
    if (!repeats && !schedule.is_scratch(block))
        pending.borrow(mode, {block.type, block.base, block.bytes()});
}

} // namespace

void collective_enlisted(const coll::Schedule& schedule, const control::Operation& operation) {
    const Communicator& comm = schedule.comm;
    Member member{this_call(), operation.peer, schedule.op,
                  comm.error_handler != MPI_ERRORS_ARE_FATAL &&
                      comm.error_handler != MPI_ERRORS_ABORT};
    for (const coll::Step& step : schedule.steps()) {
        const bool sends = step.kind == StepKind::send;
        const coll::Block& block = sends ? step.from : step.to;
        if ((sends || step.kind == StepKind::receive) && block.bytes() > 0)
            (sends ? member.sent : member.received)[step.world_peer].emplace_back(block.type.get(),
                                                                                  block.bytes());
    }
    join_meeting(comm, std::move(member));
}

void collective_started(const coll::Schedule& schedule, control::Token token) {
    if (token == control::no_token)
        return;
    Pending& pending = begin_pending(token, control::Operation::Kind::collective);
    for (const coll::Step& step : schedule.steps())
        borrow_block(pending, schedule, Mode::writes, step.to);
    for (const coll::Step& step : schedule.steps())
        borrow_block(pending, schedule, Mode::reads, step.from);
    guard_buffers(pending, schedule.blocks_caller ? Unchanging::none : Unchanging::read_buffers);
}

void enlist_finalize() {
    join_meeting(world_communicator(), {this_call()});
}

// If only some members free a communicator, the others' leak is warned of.
void report_unattended_collectives() {
    for (const auto& [place, meeting] : std::exchange(book_of_job<Meetings>().open, {})) {
        const Call& call = meeting.members.front().call;
        if (kind_of(call) != "MPI_Comm_free")
            report(Check::collective_order, call, {},
                   "only %zu of the %zu members ever call this %s", meeting.members.size(),
                   meeting.expected, call.function);
    }
}

} // namespace minimpi::check
