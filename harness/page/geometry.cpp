// Where the boxes of a chart lie, in pixels. The style sheet fits its text to these.
#include "page/geometry.hpp"

#include <algorithm>

namespace mpirepro::page {
namespace {

// Two charts of this width fit side by side in a window of 1,366 pixels.
constexpr int chart_width_px = 640;
constexpr int lane_width_min_px = 160;
constexpr int lane_width_max_px = 320;
constexpr int lane_gutter_min_px = 28;
constexpr int lane_gutter_max_px = 44;
constexpr int row_gutter_px = 16;
constexpr int line_px = 15;
constexpr int box_padding_px = 8;
constexpr int letter_tenths_px = 67; // of the usual monospaced fonts, at 11 pixels
constexpr int cap_px = 10;

// Charts that cannot stand side by side get the whole window.
int lane_width_for(int lanes) {
    const int charts = lanes * lane_width_min_px <= chart_width_px ? 1 : 2;
    return std::clamp(charts * chart_width_px / lanes, lane_width_min_px, lane_width_max_px);
}

} // namespace

Geometry::Geometry(const Chart& chart, std::size_t lanes)
    : chart_(chart), lane_width_(lane_width_for(std::max(1, static_cast<int>(lanes)))),
      lane_gutter_(std::clamp(lane_width_ / 5 - 4, lane_gutter_min_px, lane_gutter_max_px)) {
    std::vector<int> heights;
    for (const Step& step : chart.steps) {
        heights.resize(std::max(heights.size(), static_cast<std::size_t>(step.last_row) + 1),
                       cap_px);
        int& height = heights[static_cast<std::size_t>(step.row)];
        height = std::max(height, height_of(step));
    }
    row_tops_.push_back(row_gutter_px / 2);
    for (const int height : heights)
        row_tops_.push_back(row_tops_.back() + height + row_gutter_px);
}

Lines Geometry::lines_of(const Step& step) const {
    const auto room = static_cast<std::size_t>(
        10 * (lane_width_ - lane_gutter_ - 2 * box_padding_px) / letter_tenths_px);
    std::vector<std::size_t> lengths{step.title.size()};
    Lines lines{.has_detail_inline =
                    step.details.size() == 1 &&
                    step.title.size() + 1 + step.details.front().size() + 1 + step.where.size() <=
                        room};
    for (const std::string& detail : step.details)
        if (lines.has_detail_inline)
            lengths.front() += 1 + detail.size();
        else
            lengths.push_back(detail.size());
    const auto roomy = std::ranges::find_if(lengths, [&](std::size_t length) {
        return step.where.empty() || length + 1 + step.where.size() <= room;
    });
    if (roomy != lengths.end())
        lines.with_place = roomy - lengths.begin();
    lines.count = static_cast<int>(lengths.size() + step.marks.size()) +
                  (lines.with_place ? 0 : 1) + (step.remark.empty() ? 0 : 1);
    return lines;
}

int Geometry::height_of(const Step& step) const {
    return step.kind == StepKind::gap ? line_px : lines_of(step).count * line_px + box_padding_px;
}

Box Geometry::box_of(const Step& step) const {
    return {step.lane * lane_width_ + lane_gutter_ / 2,
            row_tops_[static_cast<std::size_t>(step.row)], lane_width_ - lane_gutter_,
            height_of(step)};
}

Box Geometry::end_of(const Step& step) const {
    if (step.last_row == step.row)
        return box_of(step);
    return {centre_of_lane(step.lane) - cap_px / 2,
            row_tops_[static_cast<std::size_t>(step.last_row)], cap_px, cap_px};
}

int Geometry::gutter_below(int row) const {
    return row_tops_[static_cast<std::size_t>(row) + 1] - row_gutter_px / 2;
}

} // namespace mpirepro::page
