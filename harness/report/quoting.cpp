// Makes other people's text harmless, for a terminal, a CI log or a shell.
#include "report/quoting.hpp"

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <fmt/core.h>

namespace mpirepro {
namespace {

bool is_control(char character) {
    const auto code = static_cast<unsigned char>(character);
    return code < ' ' || code == 0x7f;
}

std::string escape_of(char character) {
    return fmt::format("\\x{:02x}", static_cast<unsigned char>(character));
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

} // namespace mpirepro
