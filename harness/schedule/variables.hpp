// The environment variables that a schedule remembers.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace mpirepro {

using Variables = std::map<std::string, std::string>;

// Those of OpenMP, the locale and the time zone. They steer a run, and hold no secrets.
bool is_remembered_variable(const std::string& name);

Variables remembered_variables(Variables environment);

// A variable that was not set then is not set now.
void restore_variables(Variables& environment, const std::optional<Variables>& remembered);

} // namespace mpirepro
