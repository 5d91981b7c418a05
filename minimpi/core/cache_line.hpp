// The size of a cache line, as the kernel publishes it.
#pragma once

#include <cstddef>

namespace minimpi {

// The alignment for free lists. Reads sysfs the first time.
std::size_t cache_line_bytes();

} // namespace minimpi
