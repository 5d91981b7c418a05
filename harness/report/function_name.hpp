// One spelling for a function, whichever compiler or tool named it.
#pragma once

#include <string>
#include <string_view>

namespace mpirepro {

// How a closure type is spelled, without the number, which differs between compilers.
inline constexpr std::string_view lambda_name = "{lambda}";

// The qualified name in a symbol or a declaration, without return type, parameters, ABI tags,
// anonymous namespaces, symbol version or clone suffix. Template arguments stay.
std::string plain_function_name(std::string_view symbol);

} // namespace mpirepro
