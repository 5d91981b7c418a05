// Draws the failing run, and the passing one beside it: buttons over an SVG of lanes and arrows.
#include "page/chart_html.hpp"

#include "explore/wording.hpp"
#include "page/geometry.hpp"
#include "page/stack_html.hpp"

#include <fmt/format.h>
#include <numeric>

namespace mpirepro::page {
namespace {

struct ArrowStyle {
    const char* name;    // in the style sheet
    const char* meaning; // in the legend
    const char* at_source;
    const char* at_target;
};

// In the order of ArrowKind, and then a one-sided transfer.
constexpr std::array<ArrowStyle, 6> arrow_styles{
    {{"message", "message", "Its message went to", "Its message came from"},
     {"sighting", "seen by a probe", "Its message was seen by", "It saw the message of"},
     {"possible", "could have been taken", "Its message could have gone to",
      "It could have taken the message of"},
     {"wake", "lets another thread run", "It gave way to", "It went on after"},
     {"wait", "waits for", "It waits for", "It holds up"},
     {"transfer", "one-sided access", "", ""}}};

const ArrowStyle& style_of(ArrowKind kind) {
    return arrow_styles.at(static_cast<std::size_t>(kind));
}

Html arrow_html(const ArrowStyle& style, const std::string& path) {
    return Html(R"svg(<path class="arrow {0}" d="{1}" marker-end="url(#head-{0})"/>)svg",
                style.name, path);
}

std::string classes_of(const Step& step) {
    constexpr std::array kinds{"call", "access", "pause", "failure", "gap"};
    return fmt::format("step {}{}{}{}", kinds.at(static_cast<std::size_t>(step.kind)),
                       step.marks.empty() ? "" : " chosen", step.is_blamed ? " blamed" : "",
                       step.is_after_failure && step.marks.empty() ? " after" : "");
}

class ChartDrawer {
public:
    ChartDrawer(const Timeline& timeline, const Chart& chart, std::string id)
        : source_(timeline.source), chart_(chart), id_(std::move(id)),
          geometry_(chart, std::max(timeline.failing.lanes.size(), timeline.passing.lanes.size())) {
    }

    Html draw() const {
        Html names;
        for (const std::string& lane : chart_.lanes)
            names.add(R"(<span style="width:{}px">{}</span>)", geometry_.lane_width(), lane);
        // The keyboard goes through the steps as the eye does.
        std::vector<std::size_t> order(chart_.steps.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t index) {
            return std::pair(chart_.steps[index].row, chart_.steps[index].lane);
        });
        Html steps;
        for (const std::size_t index : order)
            steps.add(step_html(index));
        return Html(R"(<div class="chart"><div class="lanes">{0}</div>)"
                    R"(<div class="field" style="width:{1}px;height:{2}px">)"
                    R"(<svg width="{1}" height="{2}" aria-hidden="true">{3}</svg>{4}</div></div>)",
                    names, geometry_.width(), geometry_.height(), drawing_html(), steps);
    }

private:
    Html drawing_html() const {
        Html drawing;
        for (int lane = 0; lane < std::ssize(chart_.lanes); ++lane)
            drawing.add(R"(<path class="lane" d="M{} 0V{}"/>)", geometry_.centre_of_lane(lane),
                        geometry_.height());
        std::map<std::pair<int, int>, Box> bands; // by band and row
        for (const Step& step : chart_.steps) {
            const Box box = geometry_.box_of(step);
            if (step.band >= 0) {
                const auto [band, is_first] = bands.try_emplace({step.band, step.row}, box);
                if (!is_first)
                    drawing.add(R"(<path class="band" d="M{} {}H{}"/>)", band->second.centre(),
                                std::min(box.middle(), band->second.middle()), box.centre());
            }
            const Box end = geometry_.end_of(step);
            if (step.is_open || step.last_row > step.row)
                drawing.add(R"(<path class="waiting{}" d="M{} {}V{}"/>)",
                            step.is_blamed && step.is_open ? " blamed" : "", box.centre(),
                            box.bottom(), step.is_open ? geometry_.height() : end.middle());
            if (step.last_row > step.row)
                drawing.add(R"(<circle class="return" cx="{}" cy="{}" r="{}"/>)", end.centre(),
                            end.middle(), end.width / 2);
        }
        const Routes routes = routes_in(chart_, geometry_);
        for (const std::string& path : routes.of_transfers)
            drawing.add(arrow_html(arrow_styles.back(), path));
        for (std::size_t index = 0; index < chart_.arrows.size(); ++index)
            drawing.add(arrow_html(style_of(chart_.arrows[index].kind), routes.of_arrows[index]));
        return drawing;
    }

    Html label_html(const Step& step) const {
        const Lines lines = geometry_.lines_of(step);
        const auto place_in = [&](std::size_t line) {
            return lines.with_place == line ? Html("<small>{}</small>", step.where) : Html();
        };
        Html label("<span><b>{}</b> {}{}</span>", step.title,
                   lines.has_detail_inline ? step.details.front() : "", place_in(0));
        for (std::size_t index = 0; !lines.has_detail_inline && index < step.details.size();
             ++index)
            label.add("<span>{}{}</span>", step.details[index], place_in(index + 1));
        // A long file name gives way, and its line number stays.
        if (const std::size_t colon = std::min(step.where.rfind(':'), step.where.size());
            !lines.with_place)
            label.add(R"(<span class="place"><span>{}</span>{}</span>)",
                      step.where.substr(0, colon), step.where.substr(colon));
        if (!step.remark.empty())
            label.add("<em>{}</em>", step.remark);
        for (const Mark& mark : step.marks)
            label.add("<strong>{} {}</strong>", badge_html(mark.choice, mark.differs),
                      mark.caption);
        return label;
    }

    std::string full_name_of(int index) const {
        constexpr std::size_t name_bytes_max = 300;
        const Step& step = chart_.steps[static_cast<std::size_t>(index)];
        const std::string place = source_of(step.place);
        return fmt::format("{}: {}{}", chart_.lanes[static_cast<std::size_t>(step.lane)],
                           step.title, place.empty() ? "" : " (" + place + ")")
            .substr(0, name_bytes_max);
    }

    // Also says in words what the arrows show.
    Html panel_html(int index) const {
        const Step& step = chart_.steps[static_cast<std::size_t>(index)];
        Html facts;
        for (const Mark& mark : step.marks)
            facts.add("<li>{} {}</li>", badge_html(mark.choice, mark.differs), mark.caption);
        for (const Arrow& arrow : chart_.arrows)
            if (arrow.from == index)
                facts.add("<li>{} {}.</li>", style_of(arrow.kind).at_source,
                          full_name_of(arrow.to));
            else if (arrow.to == index)
                facts.add("<li>{} {}.</li>", style_of(arrow.kind).at_target,
                          full_name_of(arrow.from));
        for (const std::string& fact : step.facts)
            facts.add("<li>{}</li>", fact);
        const bool is_in_stack = std::ranges::count(step.stack, step.place) > 0;
        Html stack = step.stack.empty() && step.place != Frame{}
                         ? stack_html({step.place}, source_)
                         : stack_html(step.stack, source_, is_in_stack ? &step.place : nullptr);
        if (step.stack.empty())
            stack.add(R"(<p class="aside">The rest of this step's stack was not kept.</p>)");
        return Html("<h4>{}: <code>{}</code> {}</h4><ul>{}</ul>{}",
                    chart_.lanes[static_cast<std::size_t>(step.lane)], step.title,
                    fmt::to_string(fmt::join(step.details, "; ")), facts, stack);
    }

    Html step_html(std::size_t index) const {
        const Step& step = chart_.steps[index];
        const Box box = geometry_.box_of(step);
        const Html position(R"(class="{}" style="left:{}px;top:{}px;width:{}px;height:{}px")",
                            classes_of(step), box.left, box.top, box.width, box.height);
        if (step.kind == StepKind::gap)
            return Html("<div {}>⋮ {}</div>", position, step.title);
        return Html(R"(<button {0} popovertarget="{1}-{2}">{3}</button>)"
                    R"(<div popover class="panel" id="{1}-{2}"><button class="close" )"
                    R"(popovertarget="{1}-{2}" aria-label="Close">×</button>{4}</div>)"
                    "\n",
                    position, id_, index, label_html(step), panel_html(static_cast<int>(index)));
    }

    const SourceLines& source_;
    const Chart& chart_;
    std::string id_;
    Geometry geometry_;
};

std::string extent_of(const Chart& chart) {
    if (chart.is_whole)
        return "the whole run, without calls that act on no other thread";
    return fmt::format("{} of {}{}", chart.calls_shown, grouped_count_of(chart.calls_made, "call"),
                       chart.lanes_left_out > 0
                           ? "; " + grouped_count_of(chart.lanes_left_out, "more lane") +
                                 " left out"
                           : "");
}

Html legend_html(const Timeline& timeline) {
    Html legend;
    for (const ArrowStyle& style : arrow_styles) {
        const auto has_it = [&](const Chart& chart) {
            return &style == &arrow_styles.back()
                       ? std::ranges::any_of(chart.steps,
                                             [](const Step& step) { return step.target_lane >= 0; })
                       : std::ranges::any_of(chart.arrows, [&](const Arrow& arrow) {
                             return &style_of(arrow.kind) == &style;
                         });
        };
        if (has_it(timeline.failing) || has_it(timeline.passing))
            legend.add(R"(<span><svg width="30" height="10" aria-hidden="true">{}</svg> {}</span>)",
                       arrow_html(style, "M0 5H28"), style.meaning);
    }
    return Html(
        R"(<p class="legend"><span>Time runs down.{} Click a step, or Tab and Enter, for its )"
        "stack and source.</span>{}</p>",
        timeline.home_file.empty() ? "" : " Bare line numbers are in " + timeline.home_file + ".",
        legend);
}

Html passing_html(const Timeline& timeline, const std::string& id) {
    if (!timeline.passing.lanes.empty())
        return Html(R"(<figure class="passing"><figcaption><b>Passing run</b> {}</figcaption>{})"
                    "</figure>",
                    extent_of(timeline.passing),
                    ChartDrawer(timeline, timeline.passing, id + "-passing").draw());
    return Html(
        R"(<figure class="absent"><figcaption><b>No passing run</b></figcaption><p>{}</p></figure>)",
        timeline.passing_tries <= 0
            ? "None was looked for: only a search does that."
            : fmt::format(
                  "None was found in {} made for this page. The failure may not depend on "
                  "the schedule at all.",
                  count_of(static_cast<std::uint64_t>(timeline.passing_tries), "further run")));
}

} // namespace

Html charts_html(const Timeline& timeline, const std::string& id) {
    return Html(R"({}<div class="charts"><figure class="failing"><figcaption><b>Failing run</b> {})"
                "</figcaption>{}</figure>{}</div>",
                legend_html(timeline), extent_of(timeline.failing),
                ChartDrawer(timeline, timeline.failing, id + "-failing").draw(),
                passing_html(timeline, id));
}

Html arrowheads_html() {
    Html markers;
    for (const ArrowStyle& style : arrow_styles)
        markers.add(
            R"(<marker id="head-{0}" class="{0}" markerWidth="8" markerHeight="8" refX="8" )"
            R"(refY="4" orient="auto" markerUnits="userSpaceOnUse">)"
            R"(<path d="M0 0L8 4L0 8z"/></marker>)",
            style.name);
    return Html(R"(<svg class="heads" aria-hidden="true">{}</svg>)", markers);
}

Html badge_html(int choice, bool differs) {
    return Html(R"(<span class="badge{}">{}</span>)", differs ? " differs" : "", choice);
}

} // namespace mpirepro::page
