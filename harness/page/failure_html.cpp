// The part of the page about one failure: what broke, why it could, the runs, and how to replay it.
#include "page/failure_html.hpp"

#include "output/stack_text.hpp"
#include "page/chart_html.hpp"
#include "page/stack_html.hpp"
#include "report/quoting.hpp"

namespace mpirepro::page {
namespace {

constexpr std::size_t download_bytes_max = std::size_t{8} << 20U;
constexpr std::size_t threads_listed_max = 32;
constexpr std::size_t blamed_places_max = 2;

Html what_broke_html(const Timeline& timeline) {
    Html part = table_html("standing", timeline.standing);
    Stack blamed;
    for (const Step& step : timeline.failing.steps)
        if (timeline.stack.empty() && step.is_blamed && step.place.line > 0 &&
            blamed.size() < blamed_places_max && std::ranges::count(blamed, step.place) == 0)
            blamed.push_back(step.place);
    for (const Frame& place : blamed)
        part.add(stack_html({place}, timeline.source));
    // A case has its whole stack beside the report's.
    part.add(stack_html(timeline.comparisons.empty() || timeline.place.line == 0
                            ? timeline.stack
                            : Stack{timeline.place},
                        timeline.source, &timeline.place));
    for (const std::string& remark : timeline.remarks)
        part.add("<p>{}</p>", remark);
    return part.empty() ? part : Html("<div><h3>Where</h3>{}</div>", part);
}

Html why_html(const Timeline& timeline) {
    Html choices;
    for (const Choice& choice : timeline.choices) {
        const bool differs = !choice.in_passing_run.empty();
        choices.add("<li>{}<div>", badge_html(choice.number, differs));
        if (!choice.in_failing_run.empty())
            choices.add(differs ? R"(<p><b class="fail">Failing run:</b> {}.</p>)" : "<p>{}.</p>",
                        choice.in_failing_run);
        if (differs)
            choices.add(R"(<p><b class="pass">Passing run:</b> {}.</p>)", choice.in_passing_run);
        choices.add("</div></li>");
    }
    if (choices.empty())
        return Html("<div><h3>Why</h3><p>No choice had to be forced: the default schedule fails, "
                    "in which each thread runs until it blocks.</p></div>");
    return Html(R"(<div><h3>Why</h3><ol class="choices">{}</ol><p class="aside">{}Every other )"
                "choice is the default one.</p></div>",
                choices,
                timeline.choices_left_out > 0
                    ? "The schedule has " +
                          grouped_count_of(timeline.choices_left_out, "more decision") + ". "
                    : "");
}

Html comparison_html(const StackComparison& comparison) {
    Table table{{"reported", "", "reproduced", ""}};
    table.insert(table.end(), comparison.rows.begin(), comparison.rows.end());
    return Html(R"(<div class="comparison"><h3>As reported: {}</h3>{}{}</div>)",
                comparison.headline, table_html("stacks", table),
                comparison.note.empty() ? Html() : Html("<p>Note: {}</p>", comparison.note));
}

Html timeline_html(const Timeline& timeline, const std::string& id) {
    Html part(R"(<div class="columns">{}{}</div>)", what_broke_html(timeline), why_html(timeline));
    for (const StackComparison& comparison : timeline.comparisons)
        part.add(comparison_html(comparison));
    part.add(charts_html(timeline, id));
    part.add(folded_text_html("Standard output", timeline.failing.output, true));
    part.add(folded_text_html("Standard error", timeline.failing.errors, true));
    part.add(folded_text_html("Standard output of the passing run", timeline.passing.output));
    part.add(folded_text_html("Standard error of the passing run", timeline.passing.errors));
    return part;
}

Html reported_beside_html(const Signature& reported, const Signature& reproduced) {
    return Html(R"(<div class="columns"><div><h3>Reported</h3>{}</div><div><h3>Seen</h3>{}</div>)"
                "</div>",
                stack_html(worth_showing(reported.stack), {}),
                stack_html(worth_showing(reproduced.stack), {}));
}

Html threads_html(const std::vector<ThreadRecord>& threads) {
    Html list;
    for (const ThreadRecord& thread :
         std::span(threads).first(std::min(threads.size(), threads_listed_max)))
        list.add("<div><h4>{} <code>{}</code></h4>{}</div>", thread.who, thread.doing,
                 stack_html(worth_showing(thread.stack), {}));
    if (threads.size() > threads_listed_max)
        list.add("<p>And {} more.</p>", threads.size() - threads_listed_max);
    return list.empty() ? list
                        : Html("<details><summary>Each thread's stack at the end</summary>"
                               R"(<div class="columns">{}</div></details>)",
                               list);
}

std::string percent_encoded(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes)
        if (std::isalnum(static_cast<unsigned char>(byte)) != 0)
            text += byte;
        else
            text += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    return text;
}

Html replay_html(const FailureRecord& failure) {
    if (failure.schedule.empty())
        return {};
    const std::string name = std::filesystem::path(failure.schedule_name).filename();
    const Html link =
        failure.schedule.size() > download_bytes_max
            ? Html("<span>The schedule is too large for this page: it is in the results.</span>")
            : Html(R"(<a class="download" download="{}" href="data:application/octet-stream,{}">)"
                   "Download the schedule</a>",
                   name, percent_encoded(failure.schedule));
    return Html(R"(<p class="replay">{} <code>{}</code> )"
                R"(<span class="aside">Add --gdb to stop at the failure.</span></p>)",
                link,
                shell_command({"mpirepro", "replay", name.starts_with('-') ? "./" + name : name}));
}

} // namespace

Html folded_text_html(std::string_view summary, std::string_view text, bool open) {
    // A browser drops the first line break of a <pre>.
    return text.empty() ? Html()
                        : Html("<details{}><summary>{}</summary><pre class=\"text\" "
                               "tabindex=\"0\">\n{}</pre></details>",
                               open ? " open" : "", summary, text);
}

Html failure_html(const FailureRecord& failure, const std::string& id, bool with_timeline) {
    Html body;
    std::optional<Timeline> timeline;
    try {
        if (with_timeline && !failure.timeline.empty())
            timeline = timeline_from(failure.timeline);
    } catch (const std::runtime_error& error) {
        body.add(R"(<p class="problem">The timeline of this failure cannot be read: {}</p>)",
                 error.what());
    }
    if (failure.reported && (!timeline || timeline->comparisons.empty()))
        body.add(reported_beside_html(*failure.reported, failure.signature));
    if (timeline)
        body.add(timeline_html(*timeline, id));
    body.add(threads_html(failure.threads));
    body.add(folded_text_html("As the terminal showed it", failure.text, !timeline));
    return Html(R"(<article id="{}"><h2 class="{}">{}{}</h2>{}{}</article>)"
                "\n",
                id, failure.is_expected ? "expected" : "fail",
                failure.is_expected ? "Reproduced: " : "", failure.headline, replay_html(failure),
                body);
}

} // namespace mpirepro::page
