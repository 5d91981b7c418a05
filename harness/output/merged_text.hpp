// Prints merged results: each failure once, a line for each test, and the verdict.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

// Schedules are looked for in `extracted`, unless that is empty, and beside their results.
void print_merged(const MergedResults& merged, const std::filesystem::path& extracted);

} // namespace mpirepro
