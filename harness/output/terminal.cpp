// Text for a person: colour and progress on a terminal only, and other people's text made harmless.
#include "output/terminal.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/convert.hpp>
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

bool is_control(char character) {
    const auto code = static_cast<unsigned char>(character);
    return code < ' ' || code == 0x7f;
}

std::string escape_of(char character) {
    return fmt::format("\\x{:02x}", static_cast<unsigned char>(character));
}

// GitHub's runner obeys "##[" anywhere in a line, and "::" after any Unicode white space.
std::string without_ci_commands(std::string_view text) {
    std::string result;
    bool line_is_blank = true;
    for (; !text.empty(); text.remove_prefix(1)) {
        const char character = text.front();
        const bool is_command =
            text.starts_with("##[") || (line_is_blank && text.starts_with("::"));
        result += is_command ? escape_of(character) : std::string(1, character);
        const bool is_visible_ascii = character > ' ' && character <= '~';
        line_is_blank = character == '\n' || (line_is_blank && !is_visible_ascii);
    }
    return result;
}

// $'...' is in POSIX since 2024, and in bash, ksh and zsh for much longer.
std::string quoted_with_escapes(const std::string& word) {
    std::string quoted = "$'";
    for (const char character : word) {
        const auto code = static_cast<unsigned char>(character);
        if (character == '\n')
            quoted += "\\n";
        else if (is_control(character) || code > 0x7f || character == '#')
            quoted += fmt::format("\\{:03o}", code);
        else
            quoted.append(character == '\'' || character == '\\' ? "\\" : "").push_back(character);
    }
    return quoted + "'";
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

std::string printable(std::string_view text) {
    std::string result;
    for (const char character : text)
        result += is_control(character) && character != '\n' && character != '\t'
                      ? escape_of(character)
                      : std::string(1, character);
    return result;
}

std::string valid_utf8(std::string_view text) {
    return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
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
        if (std::ranges::any_of(word, is_control) || valid_utf8(word) != word ||
            word.find("##[") != std::string::npos) {
            command += quoted_with_escapes(word);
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
