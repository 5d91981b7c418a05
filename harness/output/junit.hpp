// Merged results as JUnit XML, which CI systems show as a list of tests.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

// Well-formed whatever bytes the results hold. A test that could not be decided is an error.
std::string junit_of(const MergedResults& merged);

} // namespace mpirepro
