// Makes a chart of the selected part of a course, and counts what lies between its steps.
#include "page/chart.hpp"

#include "explore/wording.hpp"
#include "page/html.hpp"

namespace mpirepro::page {
namespace {

constexpr std::size_t chart_arrows_max = 200;
constexpr std::size_t step_marks_max = 6;

// Until they are numbered, the rows of steps are even, so that a gap fits above each.
constexpr int top_row = 0;
constexpr int bottom_row = std::numeric_limits<int>::max();
int spaced_row(std::size_t row) {
    return 2 * static_cast<int>(row) + 2;
}

class ChartMaker {
public:
    ChartMaker(const Course& course, const Selection& selection, Labels& labels)
        : course_(course), selection_(selection), labels_(labels), rows_(rows_of(course)) {}

    Chart make() {
        const Inspection& inspection = course_.run->inspection;
        chart_ = {.is_whole = selection_.steps.size() == course_.steps.size(),
                  .calls_made = inspection.story.calls_made,
                  .output = inspection.output,
                  .errors = inspection.errors};
        for (const ThreadId thread : selection_.lanes)
            chart_.lanes.push_back(name_of_lane(thread));
        for (const ThreadId thread : course_.threads)
            chart_.lanes_left_out += selection_.lanes.contains(thread) ? 0 : 1;
        for (std::size_t index = 0; index < course_.steps.size(); ++index)
            if (selection_.steps.contains(index))
                add_step(index);
            else
                leave_out(course_.steps[index]);
        for (const ThreadId thread : selection_.lanes)
            close_gap(thread, bottom_row);
        add_arrows();
        number_rows();
        return std::move(chart_);
    }

private:
    struct Gap {
        std::uint64_t calls = 0;
        std::uint64_t accesses = 0;
        bool is_telling = false; // else it has only what no chart shows
        bool follows_step = false;
    };

    std::string name_of_lane(ThreadId thread) const {
        const bool has_siblings = std::ranges::any_of(course_.threads, [&](ThreadId other) {
            return other.rank() == thread.rank() && other != thread;
        });
        return name_of(thread) + (has_siblings && thread.index() == 0 ? " thread 0" : "");
    }

    int lane_of(ThreadId thread) const {
        const auto lane = selection_.lanes.find(thread);
        return lane != selection_.lanes.end()
                   ? static_cast<int>(std::distance(selection_.lanes.begin(), lane))
                   : -1;
    }

    void leave_out(const CourseStep& step) {
        Gap& gap = gaps_[step.thread];
        gap.calls += step.calls_before + (step.kind == StepKind::call ? step.repeats : 0);
        gap.accesses += step.kind == StepKind::access ? step.repeats : 0;
        gap.is_telling = true;
    }

    void close_gap(ThreadId thread, int row) {
        const Gap gap = std::exchange(gaps_[thread], {.follows_step = true});
        if (!gap.is_telling || gap.calls + gap.accesses == 0)
            return;
        chart_.is_whole = false;
        row = gap.follows_step ? row : top_row;
        chart_.steps.push_back(
            {.kind = StepKind::gap,
             .lane = lane_of(thread),
             .row = row,
             .last_row = row,
             .title = gap.calls > 0 ? grouped_count_of(gap.calls, "call") : "reads and writes"});
    }

    void add_step(std::size_t index) {
        const CourseStep& step = course_.steps[index];
        gaps_[step.thread].calls += step.calls_before;
        gaps_[step.thread].is_telling |= step.follows_forgotten;
        close_gap(step.thread, spaced_row(rows_[index].first) - 1);
        Step shown = labels_.step_for(step, *course_.run);
        std::ranges::stable_sort(shown.marks, std::greater{}, &Mark::differs);
        shown.marks.resize(std::min(shown.marks.size(), step_marks_max));
        shown.lane = lane_of(step.thread);
        shown.row = spaced_row(rows_[index].first);
        shown.last_row = spaced_row(rows_[index].last);
        shown.band = step.band ? static_cast<int>(*step.band) : -1;
        for (const Operation& operation : step.started)
            if (operation.kind == Operation::Kind::rma && !step.has_in_name("MPI_Win_") &&
                operation.peer >= 0 && operation.peer != step.thread.rank())
                shown.target_lane = lane_of(ThreadId::of(operation.peer, 0));
        chart_.calls_shown += step.kind == StepKind::call ? step.repeats : 0;
        shown_as_[index] = static_cast<int>(chart_.steps.size());
        chart_.steps.push_back(std::move(shown));
    }

    void add_arrows() {
        std::set<std::pair<int, int>> joined;
        for (const Link& link : course_.links)
            if (shown_as_.contains(link.from) && shown_as_.contains(link.to) &&
                link.from != link.to && chart_.arrows.size() < chart_arrows_max) {
                const Arrow arrow{link.kind, shown_as_[link.from], shown_as_[link.to]};
                if (joined.emplace(arrow.from, arrow.to).second)
                    chart_.arrows.push_back(arrow);
            }
    }

    void number_rows() {
        std::map<int, int> numbers;
        for (const Step& step : chart_.steps)
            numbers[step.row] = numbers[step.last_row] = 0;
        int count = 0;
        for (auto& [row, number] : numbers)
            number = count++;
        for (Step& step : chart_.steps) {
            step.row = numbers[step.row];
            step.last_row = numbers[step.last_row];
        }
    }

    const Course& course_;
    const Selection& selection_;
    Labels& labels_;
    const std::vector<Rows> rows_;
    Chart chart_;
    std::map<ThreadId, Gap> gaps_;
    std::map<std::size_t, int> shown_as_;
};

} // namespace

Chart chart_of(const Course& course, const Selection& selection, Labels& labels) {
    return ChartMaker(course, selection, labels).make();
}

} // namespace mpirepro::page
