// Where the boxes and arrows of a chart lie, in pixels. The style sheet fits its text to these.
#pragma once

#include "page/timeline.hpp"

namespace mpirepro::page {

struct Box {
    int left;
    int top;
    int width;
    int height;

    int right() const { return left + width; }
    int bottom() const { return top + height; }
    int centre() const { return left + width / 2; }
    int middle() const { return top + height / 2; }
};

// A box has a line for the title, each detail, the remark and each mark. A lone detail follows the
// title if it fits, and the place ends the first line that has room, or else gets its own.
struct Lines {
    bool has_detail_inline;
    std::optional<std::size_t> with_place; // 0 for the title's line, or else which detail's
    int count;
};

class Geometry {
public:
    // Charts that stand side by side pass the same `lanes`.
    Geometry(const Chart& chart, std::size_t lanes);

    int width() const { return lane_width_ * static_cast<int>(chart_.lanes.size()); }
    int height() const { return row_tops_.back(); }
    int lane_width() const { return lane_width_; }
    int centre_of_lane(int lane) const { return lane * lane_width_ + lane_width_ / 2; }

    Lines lines_of(const Step& step) const;
    Box box_of(const Step& step) const;
    // Where a call that waited returns; for any other step, its box.
    Box end_of(const Step& step) const;

    int gutter_below(int row) const;
    int lane_gutter() const { return lane_gutter_; }

private:
    int height_of(const Step& step) const;

    const Chart& chart_;
    int lane_width_;
    int lane_gutter_;
    std::vector<int> row_tops_; // and the bottom
};

// As SVG paths, which keep to the space between rows and between lanes, and apart from each other.
struct Routes {
    std::vector<std::string> of_arrows;
    std::vector<std::string> of_transfers;
};
Routes routes_in(const Chart& chart, const Geometry& geometry);

} // namespace mpirepro::page
