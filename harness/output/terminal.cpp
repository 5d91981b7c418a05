// Text for a person: colour and progress on a terminal only.
#include "output/terminal.hpp"

#include "report/quoting.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fmt/core.h>
#include <unistd.h>
#include <utility>

namespace mpirepro {
namespace {

constexpr std::string_view wipe_line = "\r\033[K";
constexpr std::chrono::milliseconds progress_interval{100};
// One long cell, such as a template's name, must not push all other rows off the screen.
constexpr std::size_t column_width_max = 56;

std::optional<std::string> held_text;

bool takes_escapes(int descriptor) {
    const char* terminal = std::getenv("TERM");
    return isatty(descriptor) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

} // namespace

std::string in_colour(Tone tone, std::string_view text) {
    const char* no_colour = std::getenv("NO_COLOR");
    if (held_text || !takes_escapes(STDOUT_FILENO) || (no_colour != nullptr && *no_colour != 0))
        return std::string(text);
    constexpr std::array codes{32, 31, 33};
    return fmt::format("\033[1;{}m{}\033[0m", codes.at(static_cast<std::size_t>(tone)), text);
}

void print_line(std::string_view text) {
    if (held_text)
        held_text->append(text).append("\n");
    else
        fmt::print("{}\n", without_ci_commands(text));
}

void hold_text() {
    held_text.emplace();
}

std::optional<std::string> release_text() {
    return std::exchange(held_text, std::nullopt);
}

void print_error_line(std::string_view text) {
    std::fputs((without_ci_commands(printable(text)) + "\n").c_str(), stderr);
}

std::string captured(const std::function<void()>& print) {
    std::optional<std::string> outer = std::exchange(held_text, "");
    print();
    return *std::exchange(held_text, std::move(outer));
}

void print_table(std::string_view indent, const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            if (row[column].size() <= column_width_max)
                widths[column] = std::max(widths[column], row[column].size());
    }
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column)
            line += fmt::format("{:<{}}  ", printable(row[column]), widths[column]);
        print_line(line.erase(line.find_last_not_of(' ') + 1));
    }
}

ProgressLine::ProgressLine() : on_terminal_(takes_escapes(STDERR_FILENO)) {}

ProgressLine::~ProgressLine() {
    if (last_shown_ != start_)
        fmt::print(stderr, "{}", wipe_line);
}

void ProgressLine::show(std::uint64_t count, std::string_view things) {
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || now - last_shown_ < progress_interval)
        return;
    last_shown_ = now;
    const double seconds = std::chrono::duration<double>(now - start_).count();
    fmt::print(stderr, "{}{} {} in {:.0f} s, {:.0f} a second", wipe_line, count, things, seconds,
               static_cast<double>(count) / seconds);
}

} // namespace mpirepro
