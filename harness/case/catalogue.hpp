// Finds cases: the user's own in ./repro, and those that come with mpirepro.
#pragma once

#include "case/case.hpp"

namespace mpirepro {

// The nearest folder named repro that holds cases, here or above; else ./repro.
std::filesystem::path own_cases_home();

std::vector<std::filesystem::path> case_folders_in(const std::filesystem::path& parent);

// With no names: the user's cases if there are any, else mpirepro's. A name may also be a path.
std::vector<Case> find_cases(const std::vector<std::string>& names);

// The user's cases, and those of mpirepro's that have another name.
std::vector<Case> all_known_cases();

} // namespace mpirepro
