// Adds to a course what the end of its run shows: who is stuck, for whom, and whom a misuse blames.
#include "explore/wording.hpp"
#include "page/course.hpp"

namespace mpirepro::page {
namespace {

using LastCalls = std::map<ThreadId, std::size_t>;

template <typename Test>
std::optional<std::size_t> last_step_that(const Course& course, const Test& holds) {
    for (std::size_t index = course.steps.size(); index-- > 0;)
        if (holds(course.steps[index]))
            return index;
    return std::nullopt;
}

void blame_sides(Course& course, const Misuse& misuse) {
    for (const MisuseSide& side : misuse.sides)
        if (const auto index = last_step_that(course, [&](const CourseStep& step) {
                return step.kind != StepKind::failure && step.kind != StepKind::pause &&
                       !step.is_blamed && step.thread.rank() == side.rank &&
                       (step.kind == StepKind::access || step.function() == side.function) &&
                       caller_of(*step.call, course.run->inspection) == side.caller;
            }))
            course.steps[*index].is_blamed = true;
}

// Every rank waits in MPI_Finalize for the stuck ones, which explains nothing.
void link_waits_in_mpi(Course& course, const LastCalls& last_calls) {
    std::set<std::pair<std::size_t, std::size_t>> waits;
    for (const agent::Event& event : course.run->events) {
        if (event.type != agent::Event::Type::awaited || event.decision.value < 0)
            continue;
        const auto waiter = last_calls.find(event.thread);
        const auto peer = last_calls.find(ThreadId::of(event.decision.value, 0));
        if (waiter != last_calls.end() && peer != last_calls.end() && waiter != peer &&
            course.steps[waiter->second].function() != "MPI_Finalize")
            waits.emplace(waiter->second, peer->second);
    }
    for (const auto& [waiter, peer] : waits)
        course.links.push_back({ArrowKind::wait, waiter, peer});
}

void link_wait_for_lock(Course& course, std::size_t index) {
    const CourseStep& waiter = course.steps[index];
    if (!waiter.is_open || waiter.object == 0 || !waiter.has_in_name("_lock"))
        return;
    const auto holder = last_step_that(course, [&](const CourseStep& step) {
        return step.kind == StepKind::call && step.object == waiter.object && !step.is_open &&
               !step.is_futile && step.thread.rank() == waiter.thread.rank();
    });
    if (holder && !course.steps[*holder].has_in_name("unlock"))
        course.links.push_back({ArrowKind::wait, index, *holder});
}

} // namespace

void add_ending(Course& course) {
    const RunResult& run = *course.run;
    const RunFailure& failure = run.failures.front();
    if (failure.misuse)
        blame_sides(course, *failure.misuse);
    LastCalls last_calls;
    for (std::size_t index = 0; index < course.steps.size(); ++index)
        if (course.steps[index].kind == StepKind::call)
            last_calls[course.steps[index].thread] = index;
    const bool hangs = failure.signature.kind == FailureKind::hang;
    for (const ThreadReport& thread : run.inspection.threads) {
        const auto last = last_calls.find(thread.id);
        if (last == last_calls.end())
            continue;
        CourseStep& step = course.steps[last->second];
        // A sleep without an end is not told as blocking.
        step.is_open |= failure.signature.cause == HangCause::deadlock;
        if (step.is_open && step.stack == nullptr)
            step.stack = &thread.stack;
        if (hangs) {
            step.is_blamed = (step.is_open || step.is_futile) && step.function() != "MPI_Finalize";
            link_wait_for_lock(course, last->second);
        }
    }
    if (hangs)
        link_waits_in_mpi(course, last_calls);
}

} // namespace mpirepro::page
