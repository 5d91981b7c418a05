// The executable and libraries that were loaded before the fork, and sites within them.
#pragma once

#include "schedule/decision.hpp"

#include <string_view>

namespace mpirepro::agent {

void list_modules();

// The path of a loaded library whose file name starts with `prefix`, or null.
const char* find_module(std::string_view prefix);

struct CodeRange {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
};
CodeRange code_around(const void* address);

// 0 outside the listed modules.
Site site_of(const void* address);
std::uintptr_t address_of(Site site);

} // namespace mpirepro::agent
