// Short names for contents, by which results tell programs, builds and searches apart.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

// Sixteen hexadecimal digits, the same on every machine.
std::string fingerprint_of(std::string_view bytes);

// The facts "build" and "mpirepro". A build is the programs and scripts that the command names,
// the libraries of their own that they link, and the MPI in `library_folder`, if that is given.
// Throws std::runtime_error if there is no such command.
std::vector<Fact> facts_of_build(const std::vector<std::string>& command,
                                 const std::filesystem::path& directory,
                                 const std::filesystem::path& library_folder = {});

bool have_same_build(const Result& one, const Result& other);

} // namespace mpirepro
