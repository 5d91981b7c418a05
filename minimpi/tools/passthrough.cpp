// Compiler hooks that do only the real operation, so that an instrumented program runs alone.
#define MINIMPI_ON_ACCESS(address, size, kind) static_cast<void>(0)
#include "control/compiler_hooks.hpp"
