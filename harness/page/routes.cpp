// Finds the arrows of a chart their ways between the boxes.
#include "page/geometry.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace mpirepro::page {
namespace {

constexpr int bend_px = 5;
constexpr int track_spacing_px = 5;
constexpr int arrowhead_px = 9;

int sign_of(int number) {
    return number < 0 ? -1 : 1;
}

// Lines that share a stretch of a gutter get parallel tracks, as long as there are any.
class Tracks {
public:
    explicit Tracks(int count) : count_(count) {}

    // From the middle of the gutter.
    int offset_for(int gutter, int from, int to) {
        const auto low = std::min(from, to);
        const auto high = std::max(from, to);
        const auto sharers = [&](int track) {
            return std::ranges::count_if(taken_[{gutter, track}], [&](const auto& stretch) {
                return stretch.first <= high + bend_px && low <= stretch.second + bend_px;
            });
        };
        int best = 0;
        for (int track = 1; track < count_; ++track)
            if (sharers(track) < sharers(best))
                best = track;
        taken_[{gutter, best}].emplace_back(low, high);
        return (best + 1) / 2 * (best % 2 == 0 ? -track_spacing_px : track_spacing_px);
    }

private:
    int count_;
    std::map<std::pair<int, int>, std::vector<std::pair<int, int>>> taken_; // by gutter and track
};

class Router {
public:
    Router(const Chart& chart, const Geometry& geometry)
        : chart_(chart), geometry_(geometry),
          between_lanes_(1 + (geometry.lane_gutter() - 2 * arrowhead_px) / track_spacing_px) {
        for (const Arrow& arrow : chart.arrows) {
            ++ports_[entry_of(arrow)].count;
            if (std::abs(lanes_crossed(arrow)) <= 1)
                ++ports_[exit_of(arrow)].count;
        }
    }

    std::string path_of(const Arrow& arrow) {
        const Step& sender = step(arrow.from);
        const Step& receiver = step(arrow.to);
        const Box from = geometry_.box_of(sender);
        const Box to =
            lands_on_box(arrow) ? geometry_.box_of(receiver) : geometry_.end_of(receiver);
        const int side = entry_of(arrow).second;
        const int gutter = receiver.lane + (side > 0 ? 1 : 0);
        const int gutter_x = gutter * geometry_.lane_width();
        const int to_y = next_port(entry_of(arrow), to);
        Start start;
        if (std::abs(lanes_crossed(arrow)) > 1) {
            start = leave_below(sender, gutter_x);
        } else {
            start.y = next_port(exit_of(arrow), from);
            start.path =
                fmt::format("M{} {}", lanes_crossed(arrow) < 0 ? from.left : from.right(), start.y);
        }
        // The last lane has only half a gutter.
        const int x = lanes_crossed(arrow) == 0
                          ? gutter_x - 1
                          : gutter_x + between_lanes_.offset_for(gutter, start.y, to_y);
        const int bend = sign_of(to_y - start.y) * std::min(bend_px, std::abs(to_y - start.y) / 2);
        return start.path + fmt::format("H{}Q{} {} {} {}V{}Q{} {} {} {}H{}",
                                        x - sign_of(lanes_crossed(arrow)) * std::abs(bend), x,
                                        start.y, x, start.y + bend, to_y - bend, x, to_y,
                                        x - side * std::abs(bend), to_y,
                                        side < 0 ? to.left : to.right());
    }

    std::string path_to_target(const Step& transfer) {
        const int x = geometry_.centre_of_lane(transfer.target_lane);
        return fmt::format("{}H{}", leave_below(transfer, x).path, x);
    }

private:
    // A lane and row, and then -1 for the left side or 1 for the right.
    using Side = std::pair<std::pair<int, int>, int>;
    struct Ports {
        int count = 0;
        int used = 0;
    };
    struct Start {
        std::string path;
        int y = 0;
    };

    const Step& step(int index) const { return chart_.steps[static_cast<std::size_t>(index)]; }
    int lanes_crossed(const Arrow& arrow) const {
        return step(arrow.to).lane - step(arrow.from).lane;
    }
    static bool lands_on_box(const Arrow& arrow) { return arrow.kind == ArrowKind::wait; }

    Side exit_of(const Arrow& arrow) const {
        return {{step(arrow.from).lane, step(arrow.from).row}, sign_of(lanes_crossed(arrow))};
    }

    Side entry_of(const Arrow& arrow) const {
        const Step& to = step(arrow.to);
        return {{to.lane, lands_on_box(arrow) ? to.row : to.last_row},
                lanes_crossed(arrow) > 0 ? -1 : 1};
    }

    // Boxes face each other across a gutter, so the ports of a left side lie a little lower.
    int next_port(const Side& side, const Box& box) {
        Ports& ports = ports_[side];
        const int y = box.top + box.height * ++ports.used / (ports.count + 1);
        return box.height > 3 * bend_px ? y - side.second * 3 : y;
    }

    Start leave_below(const Step& sender, int to_x) {
        const Box box = geometry_.box_of(sender);
        const int way = sign_of(to_x - box.centre());
        const int x = box.centre() + way * box.width / 4;
        const int y =
            geometry_.gutter_below(sender.row) + between_rows_.offset_for(sender.row, x, to_x);
        return {fmt::format("M{} {}V{}Q{} {} {} {}", x, box.bottom(),
                            std::max(box.bottom(), y - bend_px), x, y, x + way * bend_px, y),
                y};
    }

    const Chart& chart_;
    const Geometry& geometry_;
    Tracks between_lanes_;
    Tracks between_rows_{3};
    std::map<Side, Ports> ports_;
};

} // namespace

Routes routes_in(const Chart& chart, const Geometry& geometry) {
    Router router(chart, geometry);
    Routes routes;
    for (const Arrow& arrow : chart.arrows)
        routes.of_arrows.push_back(router.path_of(arrow));
    for (const Step& step : chart.steps)
        if (step.target_lane >= 0)
            routes.of_transfers.push_back(router.path_to_target(step));
    return routes;
}

} // namespace mpirepro::page
