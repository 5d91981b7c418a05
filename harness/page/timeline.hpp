// All that the page knows of a failure beyond its record: charts of the runs, choices and source.
#pragma once

#include "report/signature.hpp"

#include <map>

namespace mpirepro::page {

enum class StepKind : std::uint8_t {
    call,
    access, // to memory that threads share
    pause,  // where the scheduler chose who runs next
    failure,
    gap, // stands for steps that are left out
};

enum class ArrowKind : std::uint8_t {
    message,
    sighting, // a probe saw the message, and left it
    possible, // a message that the call could have got instead
    wake,
    wait,
};

struct Mark {
    int choice = 0; // its number
    std::string caption;
    bool differs = false; // between the failing and the passing run
};

struct Step {
    StepKind kind = StepKind::call;
    int lane = 0;
    int row = 0;
    int last_row = 0; // in which the call returns, or the chart ends
    std::string title;
    std::vector<std::string> details; // a line each
    std::string remark;               // "never received"
    std::vector<Mark> marks;
    std::vector<std::string> facts; // shown on a click
    std::string where;              // the place, in short
    Frame place;
    Stack stack;
    bool is_open = false;   // it had not returned when the run ended
    bool is_blamed = false; // it is stuck in a hang, or has a part in a misuse
    bool is_after_failure = false;
    int band = -1;        // shared by steps that were in one collective at once
    int target_lane = -1; // of a one-sided transfer
};

struct Arrow {
    ArrowKind kind = ArrowKind::message;
    int from = 0; // steps
    int to = 0;
};

struct Chart {
    std::vector<std::string> lanes;
    std::vector<Step> steps;
    std::vector<Arrow> arrows;
    bool is_whole = false; // it leaves out only what acts on no other thread
    std::uint64_t calls_made = 0;
    std::uint64_t calls_shown = 0;
    std::uint64_t lanes_left_out = 0;
    std::string output;
    std::string errors;
};

struct Choice {
    int number = 0;
    std::string in_failing_run;
    std::string in_passing_run; // empty if that chose the same
};

using Table = std::vector<std::vector<std::string>>;

struct StackComparison {
    std::string headline;
    Table rows; // see rows_side_by_side
    std::string note;
};

// By file, then by line.
using SourceLines = std::map<std::string, std::map<int, std::string>>;
inline constexpr int lines_around = 3;

struct Timeline {
    Chart failing;
    Chart passing; // without lanes if there is none
    int passing_tries = 0;
    std::vector<Choice> choices;
    std::uint64_t choices_left_out = 0;
    std::vector<std::string> remarks;
    Stack stack;           // of the failure, unless it is a hang or a misuse
    Frame place;           // the most telling frame of that
    std::string home_file; // of the steps whose `where` is only a line
    Table standing;        // in a hang or misuse: who, which call, in which function, where
    std::vector<StackComparison> comparisons;
    SourceLines source;
};

std::string text_of(const Timeline& timeline);
// Throws std::runtime_error with the cause. What it returns has every index in range.
Timeline timeline_from(std::string_view text);

} // namespace mpirepro::page
