// The page of `mpirepro report --html`: one file, with no script and nothing to fetch.
#include "page/page.hpp"

#include "explore/wording.hpp"
#include "page/chart_html.hpp"
#include "page/failure_html.hpp"
#include "page/stack_html.hpp"
#include "page/style_sheet.hpp"
#include "result/result_file.hpp"

#include <fmt/format.h>
#include <set>

namespace mpirepro::page {
namespace {

// A browser stays quick with this many. Further failures get their text and schedule.
constexpr int timelines_max = 50;

Html verdict_html(Verdict verdict) {
    return Html(R"(<span class="verdict {0}">{0}</span>)", name_of(verdict));
}

std::string seconds_text(double seconds) {
    return fmt::format("{:.1f} s", seconds);
}

std::string id_of_failure(std::size_t test, std::size_t failure) {
    return fmt::format("test-{}-failure-{}", test + 1, failure + 1);
}

std::vector<std::string> problems_of(const MergedTest& test) {
    std::vector<std::string> problems = test.problems;
    for (const Result& part : test.parts)
        for (const std::string& problem : {part.reason, part.caveat})
            if (!problem.empty() && std::ranges::count(problems, problem) == 0)
                problems.push_back(problem);
    return problems;
}

std::string tally_of(const MergedResults& results) {
    std::vector<std::string> counts;
    for (const auto& [verdict, word] :
         {std::pair{Verdict::fail, "failed"}, std::pair{Verdict::unknown, "unknown"},
          std::pair{Verdict::pass, "passed"}})
        if (const auto count = std::ranges::count(results.tests, verdict, &MergedTest::verdict))
            counts.push_back(fmt::format("{} {}", count, word));
    return counts.empty() ? "no results" : fmt::to_string(fmt::join(counts, ", "));
}

Html overview_html(const MergedResults& results) {
    Html rows;
    for (std::size_t index = 0; index < results.tests.size(); ++index) {
        const MergedTest& test = results.tests[index];
        Html findings;
        for (std::size_t failure = 0; failure < test.failures.size(); ++failure)
            findings.add(R"(<div><a href="#{}">{}{}</a></div>)", id_of_failure(index, failure),
                         test.failures[failure].is_expected ? "reproduced: " : "",
                         test.failures[failure].headline);
        for (const std::string& problem : problems_of(test))
            findings.add("<div>{}</div>", problem);
        rows.add(R"(<tr><td>{}</td><td><a href="#test-{}">{}</a></td><td>{}</td><td>{}</td>)"
                 "<td>{}</td></tr>",
                 verdict_html(test.verdict), index + 1, test.name, findings, test.runs,
                 seconds_text(test.seconds));
    }
    return Html(R"(<nav><h1>mpirepro: {}</h1><table class="overview"><tr><th>Verdict</th>)"
                "<th>Test</th><th>Found</th><th>Runs</th><th>Time</th></tr>{}</table></nav>",
                tally_of(results), rows);
}

Html parts_html(const MergedTest& test) {
    Html facts;
    for (const std::vector<Fact>* list : {&test.parts.front().subject, &test.parts.front().search})
        for (const Fact& fact : *list)
            if (!fact.value.empty())
                facts.add("<dt>{}</dt><dd>{}</dd>", fact.name, fact.value);
    Html rows;
    for (const Result& part : test.parts)
        rows.add("<tr><td>{}</td><td>{}/{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>",
                 verdict_html(part.verdict), part.shard.number, part.shard.count, part.machine,
                 part.finished, part.runs, seconds_text(part.seconds));
    return Html(R"(<details{}><summary>{}</summary><table class="overview"><tr><th>Verdict</th>)"
                "<th>Shard</th><th>Machine</th><th>Finished</th><th>Runs</th><th>Time</th></tr>{}"
                "</table><dl>{}</dl></details>",
                test.problems.empty() ? "" : " open",
                test.parts.size() > 1 ? count_of(test.parts.size(), "shard") : "What was run", rows,
                facts);
}

Html warnings_html(const MergedTest& test) {
    std::vector<std::string> warnings;
    for (const Result& part : test.parts)
        for (const WarningRecord& warning : part.warnings)
            warnings.push_back(
                warning.message +
                (warning.places.empty() ? "" : " (" + source_of(warning.places.front()) + ")"));
    Html list;
    for (const std::string& warning : std::set(warnings.begin(), warnings.end()))
        list.add(R"(<p class="problem">Warning: {}</p>)", warning);
    return list;
}

Html test_html(const MergedTest& test, std::size_t index, int& timelines) {
    Html body;
    for (const std::string& problem : problems_of(test))
        body.add(R"(<p class="problem">{}</p>)", problem);
    for (std::size_t failure = 0; failure < test.failures.size(); ++failure)
        body.add(failure_html(test.failures[failure], id_of_failure(index, failure),
                              timelines++ < timelines_max));
    body.add(warnings_html(test));
    const std::string& title = test.parts.front().title;
    if (test.failures.empty())
        body.add(folded_text_html("As the terminal showed it", test.parts.front().text,
                                  test.verdict != Verdict::pass));
    return Html(R"(<section id="test-{}"><header>{} <b>{}</b> <span>{}{} in {}</span></header>)"
                "{}{}</section>\n",
                index + 1, verdict_html(test.verdict), test.name,
                title == test.name ? "" : title + " · ", grouped_count_of(test.runs, "run"),
                seconds_text(test.seconds), body, parts_html(test));
}

} // namespace

std::string page_of(const MergedResults& results) {
    const bool is_single = results.tests.size() == 1 && results.tests.front().failures.size() <= 1;
    Html body = is_single ? Html() : overview_html(results);
    int timelines = 0;
    for (std::size_t index = 0; index < results.tests.size(); ++index)
        body.add(test_html(results.tests[index], index, timelines));
    // The policy is a second line of defence: it forbids every script and every fetch.
    const Html head(
        R"(<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" )"
        R"(content="default-src 'none'; style-src 'unsafe-inline'">)"
        R"(<meta name="viewport" content="width=device-width"><title>mpirepro: {}</title>)",
        is_single ? results.tests.front().name : tally_of(results));
    return fmt::format("<!doctype html>\n<html lang=\"en\"><head>{}<style>\n{}</style></head>\n"
                       "<body>{}<main>{}</main></body></html>\n",
                       head.markup(), style_sheet, arrowheads_html().markup(), body.markup());
}

} // namespace mpirepro::page
