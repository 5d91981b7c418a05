// A schedule being carried out.
#pragma once

#include "coll/attendance.hpp"
#include "coll/call.hpp"
#include "coll/channel.hpp"
#include "coll/schedule.hpp"

namespace minimpi::coll {

class Collective {
public:
    explicit Collective(Communicator& comm) : schedule(comm), traffic_{&comm, comm.context} {}
    ~Collective();
    Collective(const Collective&) = delete;
    Collective& operator=(const Collective&) = delete;

    // Takes its place in the communicator's order of collectives, once the schedule is written.
    void enlist(bool persistent);
    control::Operation describe() const;

    // Begins a run, on behalf of that operation.
    void enter(control::Token operation);
    // Changes no memory.
    bool can_advance() const { return traffic_.is_over() && !combining_ && !is_held_up(); }
    // Goes as far as it can without waiting. True if the run is over.
    bool advance();
    void name_awaited() const;
    Context context() const { return traffic_.context; }
    // Empty, or that of the first message of the run that failed.
    const Outcome& outcome() const { return traffic_.outcome; }

    Schedule schedule;
    Request* request = nullptr;
    Link<Collective> link;
    // What the schedule was written for. The first word is 0 unless it is on the shelf.
    std::array<std::uintptr_t, call_words_max> call{};
    bool is_in_use = true;

private:
    bool is_held_up() const { return holds_ && next_ == end_ && !all_have_entered(); }
    bool all_have_entered() const;
    void enter_attendance();
    void start_round();
    void combine(const Step& step);
    Attendance attendance() const { return {schedule.comm, sheet_}; }

    Traffic traffic_;
    int sheet_ = 0;
    control::Token operation_ = control::no_token;
    Step* next_ = nullptr; // the first that has not started
    Step* end_ = nullptr;
    std::int64_t ordinal_ = 0;
    bool holds_ = false;     // it may not end before all members have entered
    bool combining_ = false; // a program's operator runs without the global lock
};

} // namespace minimpi::coll
