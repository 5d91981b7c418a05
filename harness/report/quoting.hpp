// Makes other people's text harmless, for a terminal, a CI log or a shell.
#pragma once

#include <string>
#include <vector>

namespace mpirepro {

// Control characters become visible escapes, so that they cannot steer the terminal.
std::string printable(std::string_view text);

// Bytes that are not UTF-8 become replacement characters.
std::string valid_utf8(std::string_view text);

// A command, in one printable line, that a shell splits back into these words.
std::string shell_command(const std::vector<std::string>& words);

// What a CI runner would obey becomes a visible escape.
std::string without_ci_commands(std::string_view text);

} // namespace mpirepro
