// Whether a run failed as the report says.
#pragma once

#include "case/case.hpp"
#include "process/run.hpp"

namespace mpirepro {

// For each expected failure, the index of the run's failure that matches it. Empty if any has none.
// Stacks and output count only if `inspected`.
std::vector<std::size_t> match_failures(const Defect& defect, const RunResult& result,
                                        bool inspected);

// For each reported frame, the index of the reproduced one that it maps to. The mapped frames must
// all appear, in order; if they do not, the result is empty.
using Alignment = std::vector<std::optional<std::size_t>>;
std::optional<Alignment> align_stacks(const Defect& defect, const Stack& reported,
                                      const Stack& reproduced);

} // namespace mpirepro
