// Takes the timeline of a failure while its program and source are still at hand.
#include "page/capture.hpp"

#include "explore/explanation.hpp"
#include "explore/standing.hpp"
#include "explore/wording.hpp"
#include "output/stack_text.hpp"
#include "page/chart.hpp"
#include "process/moved_sources.hpp"

#include <fmt/format.h>
#include <fstream>

namespace mpirepro::page {
namespace {

constexpr std::size_t choices_listed_max = 8;
constexpr std::size_t lines_listed_max = 8;
constexpr std::size_t excerpt_line_bytes_max = 200;
constexpr std::uintmax_t source_bytes_max = std::uintmax_t{16} << 20U;

// How each of the story's choices went, by place.
std::map<Place, std::string> sentences_of(const Course& course) {
    const RunResult& run = *course.run;
    const std::vector<agent::StoryChoice>& choices = run.inspection.story.choices;
    std::map<Place, std::string> sentences;
    for (const CourseStep& step : course.steps)
        for (const std::size_t index : step.choices)
            sentences[choices[index].decision.place] =
                sentence_about(choices[index].decision, step, run);
    // Departures have the full wording of the terminal's "because".
    const std::vector<std::string> departures = describe_decisions(run);
    for (std::size_t index = 0; index < std::min(departures.size(), run.decisions.size()); ++index)
        sentences[run.decisions[index].place] = departures[index];
    return sentences;
}

void add_choices(Timeline& timeline, const Course& failing, const Course& passing, Labels& labels) {
    std::set<int> marked;
    for (const Step& step : timeline.failing.steps)
        for (const Mark& mark : step.marks)
            marked.insert(mark.choice);
    std::map<int, Choice> by_number;
    for (const auto& [place, sentence] : sentences_of(failing))
        by_number[labels.number_of(place)] = {
            .in_failing_run = sentence,
            .in_passing_run = labels.differs(place) ? "it went another way" : ""};
    if (passing.run != nullptr)
        for (const auto& [place, sentence] : sentences_of(passing))
            if (labels.differs(place))
                by_number[labels.number_of(place)].in_passing_run = sentence;
    std::vector<Choice>& choices = timeline.choices;
    for (auto& [number, choice] : by_number) {
        choice.number = number;
        choices.push_back(choice);
    }
    std::ranges::stable_sort(choices, {}, [&](const Choice& choice) {
        return std::pair(choice.in_passing_run.empty(), !marked.contains(choice.number));
    });
    choices.resize(std::min(choices.size(), choices_listed_max));
    std::ranges::sort(choices, {}, &Choice::number);
    timeline.choices_left_out =
        std::max(by_number.size(), failing.run->decisions.size()) - choices.size();
}

void add_hang(Timeline& timeline, const RunResult& run) {
    for (const StandingRow& row : standing_of_threads(run))
        timeline.standing.push_back(
            {row.who, row.call, row.caller.function, source_of(row.caller)});
    if (const std::size_t count = timeline.standing.size(); count > lines_listed_max) {
        timeline.standing.resize(lines_listed_max);
        timeline.standing.push_back({fmt::format("and {} more", count - lines_listed_max)});
    }
    if (std::vector<int> cycle = wait_cycle(run); !cycle.empty()) {
        const std::size_t length = cycle.size();
        cycle.resize(std::min(length, lines_listed_max));
        timeline.remarks.push_back(fmt::format(
            "Each waits for the next: rank {}{} → {}", fmt::join(cycle, " → "),
            length > cycle.size() ? fmt::format(" → … ({} ranks)", length) : "", cycle.front()));
    }
}

void add_what_broke(Timeline& timeline, const RunResult& run, const RunFailure& failure,
                    bool is_case) {
    if (failure.signature.kind == FailureKind::hang)
        add_hang(timeline, run);
    if (failure.misuse)
        for (const MisuseSide& side : failure.misuse->sides)
            timeline.standing.push_back({fmt::format("rank {}", side.rank), side.function,
                                         side.caller.function, source_of(side.caller)});
    else if (failure.signature.kind != FailureKind::hang || is_case)
        timeline.stack = worth_showing(failure.signature.stack);
    timeline.place = telling_frame(timeline.stack, is_case);
    if (!run.inspection.stacks_missing.empty())
        timeline.remarks.push_back("There are no stacks: " + run.inspection.stacks_missing);
}

void add_comparisons(Timeline& timeline, const RunResult& run, const Comparison& comparison) {
    for (std::size_t index = 0; index < comparison.matches.size(); ++index) {
        const ExpectedFailure& expected = comparison.defect.failures[index];
        if (!expected.reported) {
            timeline.remarks.push_back("The case expects this failure: " + expected.because);
            continue;
        }
        const Signature& seen = run.failures[comparison.matches[index]].signature;
        StackComparison beside{headline_in_rank(seen),
                               rows_side_by_side(comparison.defect, *expected.reported, seen),
                               expected.because};
        if (index > 0 && timeline.comparisons.back().rows == beside.rows)
            timeline.comparisons.back().headline += ", and " + beside.headline;
        else
            timeline.comparisons.push_back(std::move(beside));
    }
    for (const std::string& difference : comparison.defect.platform_differences)
        timeline.remarks.push_back("Unlike the original platform: " + difference);
}

// Most steps are in one file, and their boxes have no room to repeat its name.
void shorten_places(Timeline& timeline) {
    std::map<std::string, int> steps_in;
    for (const Step& step : timeline.failing.steps)
        if (step.place.line > 0)
            ++steps_in[step.place.file];
    const auto most =
        std::ranges::max_element(steps_in, {}, [](const auto& file) { return file.second; });
    const std::string home = most != steps_in.end() ? most->first : "";
    timeline.home_file = source_of({.file = home});
    for (Chart* chart : {&timeline.failing, &timeline.passing})
        for (Step& step : chart->steps)
            step.where = step.place.line > 0 && step.place.file == home
                             ? fmt::format(":{}", step.place.line)
                             : source_of(step.place);
}

void read_wanted_lines(const std::string& file, std::map<int, std::string>& lines) {
    std::error_code error;
    std::ifstream stream;
    if (std::filesystem::file_size(file, error) <= source_bytes_max && !error)
        stream.open(file);
    int number = 0;
    for (std::string line; number < lines.rbegin()->first && std::getline(stream, line);)
        if (const auto wanted = lines.find(++number); wanted != lines.end())
            wanted->second = line.substr(0, std::min(line.find('\r'), excerpt_line_bytes_max));
    lines.erase(lines.upper_bound(number), lines.end());
}

void add_source(Timeline& timeline) {
    const auto want = [&](const Frame& frame) {
        if (frame.line > 0 && !frame.function.starts_with("std::"))
            for (int line = std::max(1, frame.line - lines_around);
                 line <= frame.line + lines_around; ++line)
                timeline.source[frame.file][line];
    };
    std::ranges::for_each(timeline.stack, want);
    for (const Chart* chart : {&timeline.failing, &timeline.passing})
        for (const Step& step : chart->steps) {
            want(step.place);
            std::ranges::for_each(step.stack, want);
        }
    for (auto& [file, lines] : timeline.source)
        read_wanted_lines(source_file_now(file), lines);
}

} // namespace

std::string capture_timeline(const RunResult& failing, const PassingRun& passing,
                             const std::optional<Comparison>& comparison) {
    Course bad = course_of(failing);
    add_ending(bad);
    Course good = passing.result ? course_of(*passing.result) : Course{};
    std::set<std::uint64_t> contested = contested_memory(bad);
    contested.merge(contested_memory(good));
    condense(bad, contested);
    condense(good, contested);

    Labels labels(failing, passing.differences, comparison.has_value());
    const Selection selection = select_failing(bad, passing.differences);
    Timeline timeline{.failing = chart_of(bad, selection, labels), .passing_tries = passing.tries};
    if (passing.result)
        timeline.passing =
            chart_of(good, select_passing(good, passing.differences, bad, selection), labels);
    add_choices(timeline, bad, good, labels);
    add_what_broke(timeline, failing,
                   failing.failures[comparison ? comparison->matches.front() : 0],
                   comparison.has_value());
    if (comparison)
        add_comparisons(timeline, failing, *comparison);
    shorten_places(timeline);
    add_source(timeline);
    return text_of(timeline);
}

} // namespace mpirepro::page
