// The course of one inspected run: its steps, and what ties those of different threads together.
#pragma once

#include "page/timeline.hpp"
#include "process/run.hpp"

#include <set>
#include <utility>

namespace mpirepro::page {

using Operation = minimpi::control::Operation;

struct CourseStep {
    StepKind kind = StepKind::call;
    ThreadId thread;
    const agent::Call* call = nullptr;
    std::uint64_t call_number = 0;
    std::size_t began = 0; // positions among the moments
    std::size_t ended = 0;
    const Stack* stack = nullptr;
    const RunFailure* failure = nullptr;
    std::optional<std::size_t> inside; // the MPI call in which an access or pause happened
    std::uint64_t object = 0;
    std::optional<std::int64_t> value;
    std::vector<Operation> started;
    std::vector<Operation> finished;
    std::vector<int> senders;         // whom its wildcards matched
    std::vector<std::size_t> choices; // of the story
    std::optional<std::size_t> band;  // see Step
    bool is_open = false;
    bool is_futile = false; // a poll that found nothing
    bool is_unreceived = false;
    bool is_blamed = false;
    bool is_after_failure = false;
    bool follows_forgotten = false; // the story lacks calls of its thread just before it
    std::uint64_t repeats = 1;
    std::uint64_t calls_before = 0; // since its thread's step before, and in no step themselves

    std::string_view function() const { return call->function.view(); }
    bool is_mpi_call() const { return kind == StepKind::call && function().starts_with("MPI_"); }
    bool has_in_name(std::string_view part) const {
        return function().find(part) != std::string_view::npos;
    }
};

struct Link {
    ArrowKind kind;
    std::size_t from;
    std::size_t to;
};

// Points into the run, which must outlive it.
struct Course {
    const RunResult* run = nullptr;
    std::vector<CourseStep> steps; // in the order in which they began
    std::vector<Link> links;
    std::set<ThreadId> threads;
};

// Every step that the story remembers.
Course course_of(const RunResult& run);

// Adds what the end of a failed run shows: who is stuck, for whom, and whom a misuse blames.
void add_ending(Course& course);

// The words of memory at which a thread was paused or failed, and those that it used just before.
std::set<std::uint64_t> contested_memory(const Course& course);

// Drops calls that act on no other thread, and MPI's own accesses to other memory than `contested`.
// Makes one step of a loop that polls.
void condense(Course& course, const std::set<std::uint64_t>& contested);

struct Rows {
    std::size_t first;
    std::size_t last;
};

// For each step. No step is above one that it depends on, and none beside another of its rank.
std::vector<Rows> rows_of(const Course& course);

} // namespace mpirepro::page
