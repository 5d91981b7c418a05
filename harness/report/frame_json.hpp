// A frame as the JSON library converts it. There can be only one such description in a program:
// the library's templates are shared between all files that use them.
#pragma once

#include "report/signature.hpp"

#include <nlohmann/json.hpp>

namespace mpirepro {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Frame, function, file, line, module)

} // namespace mpirepro
