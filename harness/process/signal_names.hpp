// The names of this system's signals and their codes.
#pragma once

#include <optional>
#include <string>

namespace mpirepro {

std::string signal_name(int signal);

// Empty for a signal that a process sent.
std::optional<std::string> signal_code_name(int signal, int code);

} // namespace mpirepro
