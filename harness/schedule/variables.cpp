// The environment variables that a schedule remembers.
#include "schedule/variables.hpp"

#include "control/job.hpp"

namespace mpirepro {

bool is_remembered_variable(const std::string& name) {
    for (const char* prefix : {"OMP_", "GOMP_", "KMP_", "LC_"})
        if (name.starts_with(prefix))
            return true;
    return name == "LANG" || name == "LANGUAGE" || name == "TZ" ||
           name == minimpi::job::direct_copy_variable;
}

Variables remembered_variables(Variables environment) {
    std::erase_if(environment,
                  [](const auto& entry) { return !is_remembered_variable(entry.first); });
    return environment;
}

void restore_variables(Variables& environment, const std::optional<Variables>& remembered) {
    if (!remembered)
        return;
    std::erase_if(environment,
                  [](const auto& entry) { return is_remembered_variable(entry.first); });
    environment.insert(remembered->begin(), remembered->end());
}

} // namespace mpirepro
