// Marks failures and warnings at their source lines, on GitHub Actions.
#pragma once

#include "result/result.hpp"

#include <cstdio>

namespace mpirepro {

// Prints nothing anywhere else. The runner reads both standard output and standard error.
void print_annotations(const MergedResults& merged, std::FILE* stream);

} // namespace mpirepro
