// Prints stacks, alone or beside those of a report.
#pragma once

#include "case/case.hpp"

namespace mpirepro {

void print_stack(const Stack& stack);

// Frames that the case maps to each other share a row.
void print_side_by_side(const Defect& defect, const Signature& reported,
                        const Signature& reproduced);

} // namespace mpirepro
