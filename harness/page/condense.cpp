// Takes out of a course the steps that tell nothing about how its threads met.
#include "page/course.hpp"

namespace mpirepro::page {
namespace {

// A polling loop with more kinds of step than this is shown as it is.
constexpr std::size_t loop_steps_max = 6;

bool is_sleep(const CourseStep& step) {
    return step.kind == StepKind::call && step.has_in_name("sleep");
}

bool is_telling(const Course& course, const CourseStep& step,
                const std::set<std::uint64_t>& contested) {
    if (step.kind == StepKind::access)
        return step.is_blamed || !step.inside || contested.contains(step.object);
    if (step.kind != StepKind::call || step.is_open || step.is_blamed || !step.choices.empty())
        return true;
    if (step.is_mpi_call())
        return step.is_futile || !step.started.empty() || !step.finished.empty();
    const auto second = course.threads.lower_bound(ThreadId::of(step.thread.rank(), 1));
    return is_sleep(step) ||
           (second != course.threads.end() && second->rank() == step.thread.rank());
}

bool changes_nothing(const CourseStep& step) {
    return step.choices.empty() && (step.is_futile || is_sleep(step) ||
                                    (step.kind == StepKind::access && step.function() == "read"));
}

// Each step of a loop that changes nothing stands for its earlier turns, which are no longer kept.
void fold_loops(Course& course, std::vector<bool>& kept) {
    std::vector<bool> is_needed(kept.size());
    for (const Link& link : course.links)
        is_needed[link.from] = is_needed[link.to] = true;
    for (std::size_t index = 0; index < kept.size(); ++index)
        if (const CourseStep& step = course.steps[index];
            kept[index] && step.inside && !changes_nothing(step))
            is_needed[*step.inside] = true;
    std::map<ThreadId, std::vector<std::size_t>> loops;
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (!kept[index])
            continue;
        CourseStep& step = course.steps[index];
        std::vector<std::size_t>& loop = loops[step.thread];
        if (!changes_nothing(step) || loop.size() > loop_steps_max)
            loop.clear();
        const auto earlier = std::ranges::find_if(loop, [&](std::size_t other) {
            const CourseStep& turn = course.steps[other];
            return turn.call == step.call && turn.object == step.object &&
                   (turn.value == step.value || !turn.value || !step.value);
        });
        if (earlier != loop.end()) {
            step.repeats += std::exchange(course.steps[*earlier].repeats, 0);
            kept[*earlier] = false;
            loop.erase(earlier);
        }
        if (changes_nothing(step) && !is_needed[index])
            loop.push_back(index);
    }
}

void remove_steps(Course& course, const std::vector<bool>& kept) {
    struct Dropped {
        std::uint64_t calls = 0;
        bool forgotten = false;
        std::vector<std::size_t> steps;
        std::optional<std::size_t> kept_before;
    };
    // For each old step: the new index of its thread's nearest kept step, at or before it, and
    // after.
    std::vector<std::optional<std::size_t>> before(kept.size());
    std::vector<std::optional<std::size_t>> after(kept.size());
    std::map<ThreadId, Dropped> dropped_of;
    std::vector<CourseStep> steps;
    for (std::size_t index = 0; index < kept.size(); ++index) {
        CourseStep& step = course.steps[index];
        Dropped& dropped = dropped_of[step.thread];
        dropped.calls += step.calls_before;
        dropped.forgotten |= step.follows_forgotten;
        dropped.steps.push_back(index);
        if (kept[index]) {
            step.calls_before = dropped.calls;
            step.follows_forgotten = dropped.forgotten;
            if (step.inside)
                step.inside = kept[*step.inside] ? before[*step.inside] : std::nullopt;
            for (const std::size_t old : dropped.steps)
                after[old] = steps.size();
            dropped = {.kept_before = steps.size()};
            steps.push_back(std::move(step));
        } else if (step.kind == StepKind::call) {
            dropped.calls += step.repeats;
        }
        before[index] = dropped.kept_before;
    }
    std::vector<Link> links;
    for (const Link& link : course.links)
        if (before[link.from] && after[link.to])
            links.push_back({link.kind, *before[link.from], *after[link.to]});
    course.steps = std::move(steps);
    course.links = std::move(links);
}

} // namespace

std::set<std::uint64_t> contested_memory(const Course& course) {
    std::set<std::uint64_t> words;
    std::map<ThreadId, std::uint64_t> last_used;
    for (const CourseStep& step : course.steps)
        if (step.kind == StepKind::access)
            last_used[step.thread] = step.object;
        else if (step.kind != StepKind::call)
            words.insert({step.object, last_used[step.thread]});
    return words;
}

void condense(Course& course, const std::set<std::uint64_t>& contested) {
    std::vector<bool> kept(course.steps.size());
    for (std::size_t index = 0; index < kept.size(); ++index) {
        const CourseStep& step = course.steps[index];
        kept[index] = is_telling(course, step, contested);
        if (kept[index] && step.inside)
            kept[*step.inside] = true;
    }
    fold_loops(course, kept);
    remove_steps(course, kept);
}

} // namespace mpirepro::page
