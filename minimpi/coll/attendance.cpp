// Keeps attendance on the scheduler's board.
#include "coll/attendance.hpp"

#include "control/job.hpp"
#include "control/seams.hpp"
#include "transport/transport.hpp"

namespace minimpi::coll {
namespace {

// A member's key is its place among the members.
constexpr int waiters_key = job::ranks_max;
constexpr int leavers_key = waiters_key + 1;
constexpr int keys_per_sheet = leavers_key + 1;
static_assert(Attendance::sheets < INT32_MAX / keys_per_sheet);

} // namespace

Attendance::Attendance(const Communicator& comm, int sheet)
    : comm_(comm), first_key_(sheet * keys_per_sheet) {}

std::int64_t Attendance::enter() const {
    const std::int64_t ordinal = add(comm_.member_rank(), 1);
    if (read(waiters_key) > 0 && all_entered(ordinal))
        for (const int world_rank : comm_.members().world_ranks)
            transport::ring_doorbell(world_rank);
    return ordinal;
}

bool Attendance::all_entered(std::int64_t ordinal) const {
    for (int member = 0; member < comm_.members().size(); ++member)
        if (read(member) < ordinal)
            return false;
    return true;
}

void Attendance::name_absent(std::int64_t ordinal, control::Token operation) const {
    for (int member = 0; member < comm_.members().size(); ++member)
        if (read(member) < ordinal)
            control::awaits(operation, comm_.members().world_ranks[member]);
}

void Attendance::begin_waiting() const {
    add(waiters_key, 1);
}

void Attendance::end_waiting() const {
    add(waiters_key, -1);
}

void Attendance::leave() const {
    if (!control::attached() || add(leavers_key, 1) < comm_.members().size())
        return;
    for (int member = 0; member < comm_.members().size(); ++member)
        add(member, -read(member));
    add(leavers_key, -comm_.members().size());
}

std::int64_t Attendance::add(int key, std::int64_t amount) const {
    return control::hooks->add_to_board(comm_.context, first_key_ + key, amount);
}

} // namespace minimpi::coll
