// A schedule being carried out.
#pragma once

#include "coll/attendance.hpp"
#include "coll/schedule.hpp"
#include "core/list.hpp"
#include "p2p/status.hpp"

namespace minimpi::coll {

// Inner messages of collectives have tags below this. The rest serve comm/creation.hpp.
inline constexpr int collective_tags = 1 << 30;

class Collective {
public:
    explicit Collective(Communicator& comm) : schedule(comm) {}
    ~Collective();
    Collective(const Collective&) = delete;
    Collective& operator=(const Collective&) = delete;

    // Takes its place in the communicator's order of collectives, once the schedule is written.
    void enlist(bool persistent);
    control::Operation describe() const;

    // Begins a run, on behalf of that operation.
    void enter(control::Token operation);
    // Changes no memory.
    bool can_advance() const;
    // Goes as far as it can without waiting. True if the run is over.
    bool advance();
    void name_awaited() const;
    // Empty, or that of the first message of the run that failed.
    const Outcome& outcome() const { return outcome_; }

    Schedule schedule;
    Request* request = nullptr;
    control::Token part_of = control::no_token;
    Link<Collective> link;

private:
    bool round_is_over() const;
    void retire_round();
    void start_round();
    Attendance attendance() const { return {schedule.comm, sheet_}; }

    int tag_ = 0;
    int sheet_ = 0;
    control::Token operation_ = control::no_token;
    std::size_t round_begin_ = 0;
    std::size_t round_end_ = 0;
    std::int64_t ordinal_ = 0;
    Outcome outcome_;
    bool holds_ = false;     // it may not end before all members have entered
    bool advancing_ = false; // a program's operator runs without the global lock
};

} // namespace minimpi::coll
