// A timeline as JSON, and back. It comes from a result file, so reading trusts nothing.
#include "page/timeline.hpp"

#include "report/frame_json.hpp"

#include <fmt/core.h>

namespace mpirepro::page {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, choice, caption, differs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, kind, lane, row, last_row, title, details, remark, marks,
                                   facts, where, place, stack, is_open, is_blamed, is_after_failure,
                                   band, target_lane)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arrow, kind, from, to)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chart, lanes, steps, arrows, is_whole, calls_made, calls_shown,
                                   lanes_left_out, output, errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Choice, number, in_failing_run, in_passing_run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StackComparison, headline, rows, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timeline, failing, passing, passing_tries, choices,
                                   choices_left_out, remarks, stack, place, home_file, standing,
                                   comparisons, source)

namespace {

constexpr int timeline_format = 1;
// Many times what a capture makes.
constexpr int chart_parts_max = 1'000;
constexpr std::size_t source_line_bytes_max = 1'000;

void require(bool holds, std::string_view fault) {
    if (!holds)
        throw std::runtime_error(std::string(fault));
}

bool is_index(int index, const auto& items) {
    return index >= 0 && index < std::ssize(items);
}

void check(const Chart& chart) {
    require(std::max({std::ssize(chart.lanes), std::ssize(chart.steps),
                      std::ssize(chart.arrows)}) <= chart_parts_max,
            fmt::format("a chart has more than {} lanes, steps or arrows", chart_parts_max));
    for (const Step& step : chart.steps) {
        require(step.kind <= StepKind::gap, "a step is of no known kind");
        require(is_index(step.lane, chart.lanes) &&
                    (step.target_lane == -1 || is_index(step.target_lane, chart.lanes)),
                "a step names a lane that is not there");
        require(0 <= step.row && step.row <= step.last_row && step.last_row < chart_parts_max,
                "a step's rows are out of range");
        require(std::ssize(step.marks) + std::ssize(step.details) <= chart_parts_max,
                "a step has too many lines");
    }
    for (const Arrow& arrow : chart.arrows) {
        require(arrow.kind <= ArrowKind::wait, "an arrow is of no known kind");
        require(is_index(arrow.from, chart.steps) && is_index(arrow.to, chart.steps),
                "an arrow names a step that is not there");
    }
}

} // namespace

std::string text_of(const Timeline& timeline) {
    nlohmann::json value = timeline;
    value["format"] = timeline_format;
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Timeline timeline_from(std::string_view text) {
    try {
        const auto value = nlohmann::json::parse(text);
        const int format = value.at("format").get<int>();
        require(
            format == timeline_format,
            fmt::format("it has format {}, and this version reads {}", format, timeline_format));
        auto timeline = value.get<Timeline>();
        check(timeline.failing);
        check(timeline.passing);
        for (const auto& [file, lines] : timeline.source)
            for (const auto& [number, line] : lines)
                require(line.size() <= source_line_bytes_max, "a source line is too long");
        return timeline;
    } catch (const nlohmann::json::exception& error) {
        throw std::runtime_error(error.what());
    }
}

} // namespace mpirepro::page
