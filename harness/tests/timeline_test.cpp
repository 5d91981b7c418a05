// What the timeline of a failure holds, as its result file keeps it.
#include "page/timeline.hpp"
#include "result/folder.hpp"
#include "samples.hpp"

#include <set>

namespace mpirepro::testing {
namespace {

using page::ArrowKind;
using page::Chart;
using page::Step;
using page::StepKind;
using page::Timeline;
using Lines = std::multiset<std::string>;

const std::string late_consequence = shell_word(build_folder / "tests/subjects/late_consequence");

Timeline timeline_after(const std::string& command) {
    const Sandbox sandbox;
    const CommandResult result = sandbox.run(command);
    CAPTURE(command, result);
    const std::vector<Result> results = load_results({sandbox.folder() / "mpirepro-out"});
    REQUIRE(results.front().failures.size() == 1);
    return page::timeline_from(results.front().failures.front().timeline);
}

Timeline explored_timeline(int ranks, const std::string& command) {
    return timeline_after(fmt::format("mpirepro explore --jobs 1 -n {} -- {}", ranks, command));
}

const Step& step_at(const Chart& chart, int index) {
    return chart.steps.at(static_cast<std::size_t>(index));
}

std::string lane_and_line(const Chart& chart, const Step& step) {
    return fmt::format("{} line {}", chart.lanes.at(static_cast<std::size_t>(step.lane)),
                       step.place.line);
}

Lines arrows_of(const Chart& chart, ArrowKind kind) {
    Lines arrows;
    for (const page::Arrow& arrow : chart.arrows)
        if (arrow.kind == kind)
            arrows.insert(lane_and_line(chart, step_at(chart, arrow.from)) + " > " +
                          lane_and_line(chart, step_at(chart, arrow.to)));
    return arrows;
}

Lines marks_of(const Chart& chart) {
    Lines marks;
    for (const Step& step : chart.steps)
        for (const page::Mark& mark : step.marks)
            marks.insert(fmt::format("{}: {}{}", lane_and_line(chart, step), mark.caption,
                                     mark.differs ? " *" : ""));
    return marks;
}

void check_layout(const Chart& chart) {
    std::set<std::pair<int, int>> cells;
    for (const Step& step : chart.steps)
        CHECK(cells.emplace(step.lane, step.row).second);
    for (const page::Arrow& arrow : chart.arrows)
        if (arrow.kind != ArrowKind::wait && !step_at(chart, arrow.to).title.starts_with("MPI_I"))
            CHECK(step_at(chart, arrow.from).row < step_at(chart, arrow.to).last_row);
}

TEST_CASE("each faulty sample's timeline shows the failure, its choices and a passing run") {
    for (const Sample& faulty : list_samples(true)) {
        CAPTURE(faulty.name);
        const Timeline timeline = explored_timeline(faulty.ranks, sample(faulty.name));
        check_layout(timeline.failing);
        check_layout(timeline.passing);
        CHECK(std::ranges::any_of(timeline.failing.steps, [&](const Step& step) {
            return (step.kind == StepKind::failure || step.is_blamed) &&
                   timeline.source.contains(step.place.file);
        }));
        CHECK(marks_of(timeline.failing).size() >= timeline.choices.size());
        // A failure that needs a decision has a passing run: the one without it.
        CHECK(timeline.choices.empty() == timeline.passing.lanes.empty());
        CHECK(timeline.choices.empty() == marks_of(timeline.passing).empty());
    }
}

TEST_CASE("a timeline shows which message a wildcard took, and which it could have taken") {
    const Timeline timeline = explored_timeline(3, late_consequence + " 0");
    CHECK(arrows_of(timeline.failing, ArrowKind::message) ==
          Lines{"rank 2 line 23 > rank 0 line 10", "rank 1 line 23 > rank 0 line 11"});
    CHECK(arrows_of(timeline.failing, ArrowKind::possible) ==
          Lines{"rank 1 line 23 > rank 0 line 10"});
    CHECK(arrows_of(timeline.passing, ArrowKind::message) ==
          Lines{"rank 1 line 23 > rank 0 line 10", "rank 2 line 23 > rank 0 line 11"});
    CHECK(marks_of(timeline.failing) == Lines{"rank 0 line 10: matched rank 2 *"});
    CHECK(marks_of(timeline.passing) == Lines{"rank 0 line 10: matched rank 1 *"});
    CHECK(timeline.failing.is_whole);
}

TEST_CASE("a deadlock's timeline shows who waits for whom") {
    CHECK(arrows_of(explored_timeline(3, sample("eager_ring")).failing, ArrowKind::wait) ==
          Lines{"rank 0 line 14 > rank 1 line 14", "rank 1 line 14 > rank 2 line 14",
                "rank 2 line 14 > rank 0 line 14"});
    CHECK(arrows_of(explored_timeline(1, sample("lock_order")).failing, ArrowKind::wait) ==
          Lines{"rank 0 thread 0 line 18 > rank 0 thread 1 line 17",
                "rank 0 thread 1 line 18 > rank 0 thread 0 line 17"});
}

TEST_CASE("a lost update shows as two reads of one value") {
    const Timeline timeline = explored_timeline(1, sample("counter_race"));
    const auto values_read = [](const Chart& chart) {
        std::set<std::string> values;
        for (const Step& step : chart.steps)
            if (step.title == "read" && step.place.function == "update_cells")
                values.insert(step.details.at(0));
        return values;
    };
    CHECK(values_read(timeline.failing).size() < 6);
    CHECK(values_read(timeline.passing) ==
          std::set<std::string>{"variable A = 0", "variable A = 1", "variable A = 2",
                                "variable A = 3", "variable A = 4", "variable A = 5"});
}

TEST_CASE("a long or wide run keeps its early choice and its failure, and counts the rest") {
    const auto [ranks, turns] = GENERATE(std::pair{3, 20'000}, std::pair{64, 3});
    const Timeline timeline =
        explored_timeline(ranks, fmt::format("{} {}", late_consequence, turns));
    const Chart& chart = timeline.failing;
    check_layout(chart);
    CHECK(marks_of(chart) == Lines{"rank 0 line 10: matched rank 2 *"});
    CHECK(marks_of(timeline.passing) == Lines{"rank 0 line 10: matched rank 1 *"});
    CHECK(std::ranges::count(chart.steps, StepKind::failure, &Step::kind) == 1);
    CHECK(!chart.is_whole);
    CHECK(chart.steps.size() < 60);
    CHECK(std::ssize(chart.lanes) + static_cast<int>(chart.lanes_left_out) == ranks);
    // Each rank makes three calls to start, its turns and the barrier; all but rank 0 finalise.
    CHECK(static_cast<int>(chart.calls_made) == ranks * (3 + turns + 1) + 4 + ranks - 1);
    int calls_of_rank_0 = 0;
    for (const Step& step : chart.steps)
        if (std::string count = step.title; step.lane == 0 && step.kind != StepKind::failure) {
            std::erase(count, ',');
            calls_of_rank_0 += step.kind == StepKind::gap ? std::stoi(count) : 1;
        }
    CHECK(calls_of_rank_0 == 2 + turns + 1);
}

TEST_CASE("a case's timeline has the racing accesses, and the reported stack beside its own") {
    const Timeline timeline = timeline_after("mpirepro run --defect --jobs 1 fastbox-null-deref");
    check_layout(timeline.failing);
    std::set<int> racing_lanes;
    for (const Step& step : timeline.failing.steps)
        if (step.kind == StepKind::access && step.place.function.ends_with("poll_active_fastboxes"))
            racing_lanes.insert(step.lane);
    CHECK(racing_lanes.size() >= 2);
    REQUIRE(timeline.comparisons.size() == 1);
    const std::vector<std::string>& innermost = timeline.comparisons.front().rows.at(0);
    CHECK(innermost.at(0) == "poll_active_fboxes");
    CHECK(innermost.at(2) == "minimpi::transport::poll_active_fastboxes");
}

} // namespace
} // namespace mpirepro::testing
