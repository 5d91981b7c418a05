// Points a kept case at the program of another build folder.
#pragma once

#include "case/case.hpp"

namespace mpirepro {

// Replaces the first word of the command that has the file name of one of the programs. Throws
// std::runtime_error if none has, since the case would then test an old build.
void use_other_build(Case& subject, const std::vector<std::filesystem::path>& programs);

} // namespace mpirepro
