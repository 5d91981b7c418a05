// Prints stacks, alone or beside those of a report.
#include "output/stack_text.hpp"

#include "case/matching.hpp"
#include "explore/wording.hpp"
#include "output/terminal.hpp"

#include <re2/re2.h>

namespace mpirepro {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t frames_shown_max = 20;
constexpr std::size_t function_width_max = 56;

std::string function_text(const Frame& frame) {
    if (frame.function.empty())
        return frame.module.empty() ? "?" : "? " + frame.module;
    if (frame.function.size() <= function_width_max)
        return frame.function;
    return frame.function.substr(0, function_width_max - 3) + "...";
}

std::string source_text(const Frame& frame) {
    return frame.function.empty() ? "" : source_of(frame);
}

// Lambdas, wrappers and templates between two mapped frames only stand in the way.
bool is_glue(const Frame& frame) {
    static const RE2 glue(R"(\{lambda\}|<|^std::|^operator\(\))");
    return RE2::PartialMatch(frame.function, glue);
}

void add_aligned_rows(const Stack& left, const Stack& right, const Alignment& alignment,
                      Rows& rows) {
    std::size_t next_left = 0;
    std::size_t next_right = 0;
    const auto add_unmapped = [&](std::size_t left_end, std::size_t right_end) {
        while (next_left < left_end || next_right < right_end) {
            if (next_right < right_end && next_right > 0 && is_glue(right[next_right])) {
                ++next_right;
                continue;
            }
            std::vector<std::string> row{
                next_left < left_end ? function_text(left[next_left++]) : "", ""};
            if (next_right < right_end) {
                row.push_back(function_text(right[next_right]));
                row.push_back(source_text(right[next_right++]));
            }
            rows.push_back(row);
        }
    };
    for (std::size_t index = 0; index < alignment.size(); ++index)
        if (const std::optional<std::size_t> partner = alignment[index]) {
            add_unmapped(index, *partner);
            rows.push_back({function_text(left[next_left++]), "=", function_text(right[*partner]),
                            source_text(right[next_right++])});
        }
    // What lies below is the reporter's own program on one side, and ours on the other.
    add_unmapped(std::min(left.size(), next_left + 1), right.size());
}

} // namespace

Stack worth_showing(const Stack& stack) {
    Stack shown = without_machinery(stack);
    const auto main = std::ranges::find(shown, "main", &Frame::function);
    if (main != shown.end())
        shown.erase(main + 1, shown.end());
    while (shown.size() > 1 && shown.back().module.starts_with("libc.so"))
        shown.pop_back();
    return shown;
}

void print_stack(const Stack& stack) {
    Rows rows;
    for (const Frame& frame : worth_showing(stack))
        rows.push_back({function_text(frame), source_text(frame)});
    if (rows.size() > frames_shown_max) {
        rows.erase(rows.begin() + frames_shown_max - 4, rows.end() - 3);
        rows.insert(rows.end() - 3, {"..."});
    }
    print_table("    ", rows);
}

Rows rows_side_by_side(const Defect& defect, const Signature& reported,
                       const Signature& reproduced) {
    Rows rows;
    const auto add_pair = [&](const Stack& one, const Stack& other) {
        const Stack left = worth_showing(one);
        const Stack right = worth_showing(other);
        const std::optional<Alignment> alignment = align_stacks(defect, left, right);
        if (alignment)
            add_aligned_rows(left, right, *alignment, rows);
        return alignment.has_value();
    };
    add_pair(reported.stack, reproduced.stack);
    for (const Stack& thread : reported.other_threads) {
        rows.push_back({"another thread:"});
        for (const Stack& candidate : reproduced.other_threads)
            if (add_pair(thread, candidate))
                break;
    }
    return rows;
}

void print_side_by_side(const Defect& defect, const Signature& reported,
                        const Signature& reproduced) {
    Rows rows = rows_side_by_side(defect, reported, reproduced);
    rows.insert(rows.begin(), {"reported", "", "reproduced"});
    print_table("    ", rows);
}

} // namespace mpirepro
