// Prints stacks, alone or beside those of a report.
#pragma once

#include "case/case.hpp"

namespace mpirepro {

// Without machinery, and without libc's start-up code at the bottom.
Stack worth_showing(const Stack& stack);

// Each row is a reported function, "=" if it maps, a reproduced one and its source; or a heading.
std::vector<std::vector<std::string>>
rows_side_by_side(const Defect& defect, const Signature& reported, const Signature& reproduced);

void print_stack(const Stack& stack);

// Frames that the case maps to each other share a row.
void print_side_by_side(const Defect& defect, const Signature& reported,
                        const Signature& reproduced);

} // namespace mpirepro
