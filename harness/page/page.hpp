// The page of `mpirepro report --html`: one file, with no script and nothing to fetch.
#pragma once

#include "result/result.hpp"

namespace mpirepro::page {

std::string page_of(const MergedResults& results);

} // namespace mpirepro::page
