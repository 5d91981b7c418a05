// The examples that end each --help text, and so each section of the manual page.
#pragma once

#include <string>
#include <string_view>

namespace mpirepro::cli {

// Of a verb, or of the whole command for "mpirepro".
std::string examples_of(std::string_view verb);

} // namespace mpirepro::cli
