// Chooses what a chart shows: a small run whole, and of any other the part that explains it.
#include "page/selection.hpp"

#include <deque>

namespace mpirepro::page {
namespace {

constexpr std::size_t lanes_max = 6;
// Two charts with this many lanes fit side by side on a laptop.
constexpr std::size_t lanes_wanted = 4;
constexpr std::size_t whole_run_steps_max = 28;
constexpr std::size_t selected_steps_max = 32;
constexpr std::size_t lesser_seeds_max = 12;
constexpr int steps_back_max = 3;
constexpr int steps_ahead_max = 2;

class Selector {
public:
    Selector(const Course& course, std::set<ThreadId> lanes)
        : course_(course), before_(course.steps.size()), after_(course.steps.size()) {
        selection_.lanes = std::move(lanes);
        std::map<ThreadId, std::size_t> latest;
        for (std::size_t index = 0; index < course.steps.size(); ++index) {
            const CourseStep& step = course.steps[index];
            const auto [entry, is_first] = latest.try_emplace(step.thread, index);
            const std::size_t previous = std::exchange(entry->second, index);
            if (!is_first && !step.follows_forgotten) {
                before_[index].push_back(previous);
                after_[previous].push_back(index);
            }
            if (step.band)
                bands_[*step.band].push_back(index);
        }
        for (const Link& link : course.links) {
            before_[link.to].push_back(link.from);
            (link.kind == ArrowKind::wait ? before_ : after_)[link.from].push_back(link.to);
        }
        for (const auto& [thread, index] : latest)
            last_steps_.push_back(index);
    }

    // True if the run is small enough. A few lanes are taken in any case.
    bool take_whole() {
        std::set<ThreadId> lanes = selection_.lanes;
        lanes.insert(course_.threads.begin(), course_.threads.end());
        const bool is_small =
            lanes.size() <= lanes_max && course_.steps.size() <= whole_run_steps_max;
        if (is_small || lanes.size() <= lanes_wanted)
            selection_.lanes = lanes;
        if (!is_small)
            return false;
        for (std::size_t index = 0; index < course_.steps.size(); ++index)
            selection_.steps.insert(index);
        return true;
    }

    template <typename Test>
    std::vector<std::size_t> steps_that(const Test& holds) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < course_.steps.size(); ++index)
            if (holds(course_.steps[index]))
                found.push_back(index);
        return found;
    }

    std::vector<std::size_t> steps_choosing_at(const std::vector<Place>& places) const {
        return steps_that([&](const CourseStep& step) {
            return std::ranges::any_of(step.choices, [&](std::size_t choice) {
                return std::ranges::count(
                           places, course_.run->inspection.story.choices[choice].decision.place) >
                       0;
            });
        });
    }

    const std::vector<std::size_t>& last_steps() const { return last_steps_; }

    // Takes the steps, as far as there are lanes for them. Their past is taken by `finish`.
    void seed(std::span<const std::size_t> steps, std::size_t lanes_allowed,
              std::size_t count_max = selected_steps_max) {
        std::size_t count = 0;
        for (const std::size_t index : steps)
            if (count < count_max && take(index, lanes_allowed)) {
                ++count;
                queue_.emplace_back(index, steps_back_max);
            }
    }

    void take_only(const std::vector<std::size_t>& steps) {
        for (const std::size_t index : steps)
            take(index, 0);
    }

    void seed_with_causes(const std::vector<std::size_t>& steps, std::size_t lanes_allowed) {
        seed(steps, lanes_allowed, lesser_seeds_max);
        for (const std::size_t index : steps)
            if (selection_.steps.contains(index))
                seed(before_[index], lanes_allowed, lanes_wanted);
    }

    void take_what_follows(std::size_t index, int distance = steps_ahead_max) {
        if (distance > 0 && selection_.steps.contains(index))
            for (const std::size_t next : after_[index]) {
                if (selection_.steps.size() < selected_steps_max)
                    take(next, lanes_wanted);
                take_what_follows(next, distance - 1);
            }
    }

    // Walks back from all seeds at once, so that each gets its nearest past.
    Selection finish(std::size_t lanes_allowed) {
        for (; !queue_.empty(); queue_.pop_front()) {
            const auto [index, distance] = queue_.front();
            const auto visit = [&, left = distance](std::size_t other, int cost) {
                if (left >= cost && selection_.steps.size() < selected_steps_max &&
                    take(other, lanes_allowed))
                    queue_.emplace_back(other, left - cost);
            };
            if (const std::optional<std::size_t>& band = course_.steps[index].band)
                for (const std::size_t member : bands_[*band])
                    visit(member, 0);
            for (const std::size_t earlier : before_[index])
                visit(earlier, 1);
        }
        for (const std::size_t last : last_steps_)
            if (std::ranges::none_of(selection_.steps, [&](std::size_t index) {
                    return course_.steps[index].thread == course_.steps[last].thread;
                }))
                take(last, 0);
        return std::move(selection_);
    }

private:
    bool take(std::size_t index, std::size_t lanes_allowed) {
        const CourseStep& step = course_.steps[index];
        if (!selection_.lanes.contains(step.thread) && selection_.lanes.size() >= lanes_allowed)
            return false;
        selection_.lanes.insert(step.thread);
        if (step.inside)
            selection_.steps.insert(*step.inside);
        return selection_.steps.insert(index).second;
    }

    const Course& course_;
    std::vector<std::vector<std::size_t>> before_; // the neighbours of each step
    std::vector<std::vector<std::size_t>> after_;
    std::map<std::size_t, std::vector<std::size_t>> bands_;
    std::vector<std::size_t> last_steps_;
    std::deque<std::pair<std::size_t, int>> queue_; // with the distance still to go
    Selection selection_;
};

// The call from the same line by the same thread, as nearly as can be after as many calls.
std::optional<std::size_t> counterpart_of(const CourseStep& step, const Course& course) {
    // Polls come and go with the schedule, but a call that is further off is another turn of a
    // loop.
    std::uint64_t least_distance = 64;
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < course.steps.size(); ++index) {
        const CourseStep& other = course.steps[index];
        const std::uint64_t distance = std::max(other.call_number, step.call_number) -
                                       std::min(other.call_number, step.call_number);
        if (other.thread == step.thread && other.kind == step.kind && distance < least_distance &&
            other.call->return_address == step.call->return_address) {
            least_distance = distance;
            nearest = index;
        }
    }
    return nearest;
}

} // namespace

Selection select_failing(const Course& course, const std::vector<Place>& differences) {
    Selector selector(course, {});
    if (selector.take_whole())
        return selector.finish(0);
    const RunFailure& first = course.run->failures.front();
    const bool hangs = first.signature.kind == FailureKind::hang;
    selector.seed(selector.steps_that([&](const CourseStep& step) {
        return step.failure == &first || (step.is_blamed && !hangs);
    }),
                  lanes_max);
    const std::vector<std::size_t> deciding = selector.steps_choosing_at(differences);
    selector.seed_with_causes(deciding, lanes_wanted);
    const auto blamed = selector.steps_that(
        [](const CourseStep& step) { return step.is_blamed || step.kind == StepKind::failure; });
    const auto choosing =
        selector.steps_that([](const CourseStep& step) { return !step.choices.empty(); });
    selector.seed_with_causes(choosing, lanes_wanted);
    selector.seed(blamed, lanes_wanted, lesser_seeds_max);
    if (blamed.empty() || hangs)
        selector.seed(selector.last_steps(), blamed.empty() ? lanes_wanted : 0);
    for (const std::size_t index : deciding)
        selector.take_what_follows(index);
    return selector.finish(lanes_wanted);
}

Selection select_passing(const Course& course, const std::vector<Place>& differences,
                         const Course& failing, const Selection& of_failing) {
    Selector selector(course, of_failing.lanes);
    if (of_failing.steps.size() == failing.steps.size() && selector.take_whole())
        return selector.finish(0);
    const std::vector<std::size_t> deciding = selector.steps_choosing_at(differences);
    selector.seed_with_causes(deciding, lanes_wanted);
    for (const std::size_t index : deciding)
        selector.take_what_follows(index);
    std::vector<std::size_t> counterparts;
    for (const std::size_t index : of_failing.steps)
        if (failing.steps[index].kind == StepKind::call)
            if (const auto counterpart = counterpart_of(failing.steps[index], course))
                counterparts.push_back(*counterpart);
    selector.take_only(counterparts);
    return selector.finish(0);
}

} // namespace mpirepro::page
