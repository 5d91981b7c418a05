// What mail programs, CI systems, launchers and editors do to a report.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <sstream>
#include <string>
#include <vector>

namespace mpirepro::testing {

inline std::string with_each_replaced(std::string_view text, char old,
                                      std::string_view replacement) {
    std::string result;
    for (const char& letter : text)
        result += letter == old ? replacement : std::string_view(&letter, 1);
    return result;
}

struct Mess {
    std::string name;
    std::function<std::string(const std::string&)> apply;
};

inline Mess around_each_line(const std::string& before, const std::string& after = "") {
    return {before + "LINE" + after, [=](const std::string& text) {
                std::string result;
                std::istringstream lines(text);
                for (std::string line; std::getline(lines, line);)
                    result.append(before).append(line).append(after).append("\n");
                return result;
            }};
}

inline Mess wrapped_at(std::size_t width) {
    return {fmt::format("wrapped at {}", width), [=](std::string text) {
                std::size_t start = 0;
                std::size_t blank = 0;
                for (std::size_t index = 0; index < text.size(); ++index) {
                    if (text[index] == '\n')
                        start = index + 1;
                    else if (text[index] == ' ')
                        blank = index;
                    else if (index - start >= width && blank > start) {
                        text[blank] = '\n';
                        start = blank + 1;
                    }
                }
                return text;
            }};
}

// As a terminal does, in the middle of words.
inline std::string folded_at(std::size_t width, const std::string& text) {
    std::string result;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        for (std::size_t start = 0; start == 0 || start < line.size(); start += width)
            result.append(line, start, width).append("\n");
    return result;
}

inline Mess replacing(std::string name,
                      const std::vector<std::pair<char, std::string>>& replacements,
                      const std::string& before = "", const std::string& after = "") {
    return {std::move(name), [=](std::string text) {
                for (const auto& [old, replacement] : replacements)
                    text = with_each_replaced(text, old, replacement);
                return before + text + after;
            }};
}

inline Mess as_utf16(bool big_endian) {
    return {big_endian ? "UTF-16BE" : "UTF-16LE", [=](const std::string& text) {
                std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
                for (const char letter : text)
                    wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
                return wide;
            }};
}

// In the order in which they befall a report. A pasted report has at most one from each stage.
inline std::vector<std::vector<Mess>> stages_of_messes() {
    return {
        {around_each_line("\x1B[1;31m", "\x1B[0m"), around_each_line("^[[33m", "^[[m")},
        {around_each_line("[1,3]<stderr>:"), around_each_line("[3] "), around_each_line(" 3: ")},
        {around_each_line("12: ")},
        {around_each_line("2025-03-04T05:06:07.1234567Z "), around_each_line("[05:06:07] "),
         around_each_line("[2025-03-04 05:06:07,120] ")},
        {around_each_line("> "), around_each_line(">> "), around_each_line("    ")},
        {wrapped_at(72), wrapped_at(64), replacing("one line", {{'\n', " "}})},
        {around_each_line("> "), replacing("double spacing", {{'\n', "\n\n"}})},
        {replacing("Markdown", {{'*', "\\*"}, {'_', "\\_"}, {'#', "\\#"}, {'[', "\\["}}),
         replacing("fenced", {}, "It fails:\n```text\n", "\n```\n"),
         replacing("entities", {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}}),
         replacing("HTML",
                   {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {' ', "&nbsp;"}, {'\n', "<br>"}},
                   "<html><body><div>", "</div></body></html>")},
        {replacing("CRLF", {{'\n', "\r\n"}}), replacing("CR", {{'\n', "\r"}})},
        {replacing("BOM", {}, "\xEF\xBB\xBF"), as_utf16(false), as_utf16(true)}};
}

} // namespace mpirepro::testing
