// Under a scheduler: who has entered which collective, so that any collective can synchronise.
//
// It lives on the scheduler's board: a count of entries for each member, and counts of the members
// that wait and that have left. A waiter counts itself before it reads the entries, and an arriver
// counts its entry before it reads the waiters, so one of the two sees the other.
#pragma once

#include "comm/communicator.hpp"
#include "control/hooks.hpp"

namespace minimpi::coll {

class Attendance {
public:
    // Sheet 0 serves the collectives that all members enter in one order. Persistent ones may start
    // in any order, so each has a sheet of its own.
    static constexpr int sheets = 1 << 20;
    Attendance(const Communicator& comm, int sheet);

    // Returns the ordinal of this entry.
    std::int64_t enter() const;
    bool all_entered(std::int64_t ordinal) const;
    void name_absent(std::int64_t ordinal, control::Token operation) const;
    void begin_waiting() const;
    void end_waiting() const;
    // The last member to leave clears the sheet.
    void leave() const;

private:
    std::int64_t add(int key, std::int64_t amount) const;
    std::int64_t read(int key) const { return add(key, 0); }

    const Communicator& comm_;
    int first_key_;
};

} // namespace minimpi::coll
