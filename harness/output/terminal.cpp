// Text for a person: colour and progress on a terminal only, and other people's text made harmless.
#include "output/terminal.hpp"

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

} // namespace

std::string in_colour(Tone tone, std::string_view text) {
    const char* no_colour = std::getenv("NO_COLOR");
    if (held_text || isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != 0))
        return std::string(text);
    constexpr std::array codes{32, 31, 33};
    return fmt::format("\033[1;{}m{}\033[0m", codes.at(static_cast<std::size_t>(tone)), text);
}

void print_line(std::string_view text) {
    if (held_text)
        held_text->append(text).append("\n");
    else
        fmt::print("{}\n", text);
}

void hold_text() {
    held_text.emplace();
}

std::optional<std::string> release_text() {
    return std::exchange(held_text, std::nullopt);
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        const bool is_control = (code < ' ' && code != '\n' && code != '\t') || code == 0x7f;
        result += is_control ? fmt::format("\\x{:02x}", code) : std::string(1, character);
    }
    return result;
}

std::string shell_command(const std::vector<std::string>& words) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
    std::string command;
    for (const std::string& word : words) {
        command += command.empty() ? "" : " ";
        if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
            command += word;
            continue;
        }
        command += '\'';
        for (const char character : word)
            command += character == '\'' ? R"('\'')" : std::string(1, character);
        command += '\'';
    }
    return command;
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

ProgressLine::ProgressLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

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
