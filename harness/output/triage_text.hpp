// Prints the failures of a pasted report, and the cases nearest to them.
#pragma once

#include "case/nearest.hpp"

namespace mpirepro {

void print_triage(const std::vector<Signature>& failures, const std::vector<NearCase>& matches);

} // namespace mpirepro
