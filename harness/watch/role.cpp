// Reads a process's role from the variables that launchers set, and from the libraries it loaded.
#include "watch/role.hpp"

#include "control/job.hpp"
#include "watch/mpi_code.hpp"
#include "watch/procfs.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/core.h>
#include <re2/re2.h>
#include <unistd.h>

namespace mpirepro {
namespace {

// A launcher that runs under another passes on the outer one's variable, so those come last.
constexpr std::array rank_variables{minimpi::job::rank_variable, "OMPI_COMM_WORLD_RANK", "PMI_RANK",
                                    "PMIX_RANK", "SLURM_PROCID"};
using RankValues = std::array<std::optional<int>, rank_variables.size()>;

RankValues rank_values_of(pid_t process) {
    const std::string environment = '\0' + procfs::text_of(process, "environ");
    RankValues values;
    std::ranges::transform(rank_variables, values.begin(), [&](const char* name) {
        const std::string label = fmt::format("{}{}=", '\0', name);
        const std::size_t at = environment.find(label);
        int rank = -1;
        if (at != std::string::npos)
            std::from_chars(&environment[at + label.size()], &environment[environment.size()],
                            rank);
        return rank >= 0 ? std::optional(rank) : std::nullopt;
    });
    return values;
}

std::optional<int> first_new_value(const RankValues& values, const RankValues& inherited) {
    for (std::size_t index = 0; index < values.size(); ++index)
        if (values[index] && values[index] != inherited[index])
            return values[index];
    return std::nullopt;
}

bool has_loaded_mpi(pid_t process) {
    const std::string maps = procfs::text_of(process, "maps");
    for (std::size_t at = 0; (at = maps.find("/libmpi", at)) != std::string::npos;)
        if (is_mpi_library(std::string_view(maps).substr(++at)))
            return true;
    return false;
}

bool is_below_mpi_program(pid_t parent, const RankValues& values) {
    // The keeper's environment is ours, and so is its parent's, where the walk ends.
    for (; parent > 1 && parent != getpid() && rank_values_of(parent) == values;
         parent = procfs::status_of(parent).parent)
        if (has_loaded_mpi(parent))
            return true;
    return false;
}

} // namespace

Role role_of(pid_t thread) {
    static const RE2 launchers("^(mpiexec|mpirun|orterun|prterun|srun)");
    static const RankValues ours = rank_values_of(getpid());
    const procfs::Status status = procfs::status_of(thread);
    const RankValues values = rank_values_of(thread);
    Role role{.rank = first_new_value(values, ours),
              .uses_mpi = has_loaded_mpi(thread),
              .is_launcher = RE2::PartialMatch(status.name, launchers),
              .parent = status.parent};
    if (role.uses_mpi && !role.rank)
        role.rank = first_new_value(values, {});
    // A new thread is marked as a bare fork too, so ask the process.
    if ((role.uses_mpi || role.rank) && !role.is_launcher &&
        !procfs::status_of(procfs::process_of(thread)).is_bare_fork)
        role.is_rank = role.uses_mpi
                           ? !is_below_mpi_program(status.parent, values)
                           : first_new_value(values, rank_values_of(status.parent)).has_value();
    return role;
}

} // namespace mpirepro
