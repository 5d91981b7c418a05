// Picks the real failures of a run. Tracing says who failed first and where; the output says why.
#include "watch/diagnosis.hpp"

#include "process/signal_names.hpp"
#include "report/parse_report.hpp"
#include "watch/mpi_code.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

namespace mpirepro {
namespace {

using Manner = Death::Manner;
using Signatures = std::vector<Signature>;

constexpr std::size_t failures_max = 64;

// A sanitizer also prints findings after which the program goes on.
bool is_inside_sanitizer(const Stack& stack) {
    return std::ranges::any_of(stack, [](const Frame& frame) {
        return frame.module.find("san.so") != std::string::npos ||
               frame.function.starts_with("__sanitizer");
    });
}

// Whether a printed failure can be the reason why a process ended in this way.
bool explains(const Signature& printed, const Death& death) {
    if (printed.rank && death.signature.rank && printed.rank != death.signature.rank)
        return false;
    const bool called_abort = death.signature.signal == "SIGABRT";
    if (death.signature.kind == FailureKind::assertion)
        return false;
    switch (printed.kind) {
    case FailureKind::sanitizer: return is_inside_sanitizer(death.signature.stack);
    case FailureKind::assertion: return called_abort || death.manner != Manner::crashed;
    case FailureKind::mpi_error: return death.manner != Manner::crashed;
    case FailureKind::exit: return death.manner == Manner::aborted && printed.message;
    case FailureKind::signal: return called_abort && printed.signal == "SIGABRT" && printed.message;
    default: return false;
    }
}

Signature signature_of(const Death& death, const Signatures& printed) {
    Signature signature = death.signature;
    if (death.manner != Manner::crashed)
        signature.stack = from_outermost_call(signature.stack);
    if (death.manner == Manner::aborted) {
        const bool was_asked_for =
            signature.stack.front().function.find("bort") != std::string::npos;
        signature.kind = was_asked_for ? FailureKind::exit : FailureKind::mpi_error;
        signature.signal.reset();
        if (was_asked_for)
            signature.message = "MPI_Abort";
    }
    auto reason = std::ranges::find_if(printed, [&](const Signature& candidate) {
        return explains(candidate, death) &&
               (death.manner != Manner::aborted ||
                (candidate.kind == FailureKind::exit) == (signature.kind == FailureKind::exit));
    });
    if (reason == printed.end())
        return signature;
    signature.kind = reason->kind;
    signature.message = reason->message;
    if (reason->exit_status)
        signature.exit_status = reason->exit_status;
    if (reason->kind == FailureKind::sanitizer && !reason->stack.empty())
        signature.stack = reason->stack;
    return signature;
}

// A rank's script fails because the rank did, and a launcher's crash follows its ranks'. A helper's
// crash leads only where it came first, and the first rank to fail is a script that exited.
Signatures traced_failures(std::vector<Death> deaths, const Signatures& printed) {
    std::erase_if(deaths,
                  [](const Death& death) { return death.manner == Manner::ended_by_others; });
    const auto first_rank =
        std::ranges::find_if(deaths, [](const Death& death) { return death.role.is_rank; });
    const bool rank_leads = first_rank != deaths.end() &&
                            (first_rank->role.uses_mpi || first_rank->manner != Manner::exited);
    Signatures failures;
    for (auto death = rank_leads ? first_rank : deaths.begin();
         death != deaths.end() && failures.size() < failures_max; ++death) {
        const bool is_echo =
            death->role.is_rank
                ? !death->role.uses_mpi &&
                      std::ranges::count(failures, death->role.rank, &Signature::rank) > 0
                : death > first_rank;
        if (!is_echo)
            failures.push_back(signature_of(*death, printed));
    }
    return failures;
}

// A launcher may kill an aborting rank before it can exit, in code that has no names.
Signatures with_stacks_of_killed_ranks(Signatures printed, const std::vector<Death>& deaths) {
    for (Signature& failure : printed)
        for (const Death& death : deaths)
            if (failure.stack.empty() && failure.rank && failure.rank == death.role.rank &&
                death.role.uses_mpi)
                failure.stack = from_outermost_call(death.signature.stack);
    printed.resize(std::min(printed.size(), failures_max));
    return printed;
}

// Ranks were killed, though none had failed, after one had left.
std::optional<Signature> early_leaver(const std::vector<Death>& deaths) {
    const auto first =
        std::ranges::find_if(deaths, [](const Death& death) { return death.role.is_rank; });
    if (first == deaths.end() || first->manner != Manner::ended_by_others || !first->rank_that_left)
        return std::nullopt;
    return Signature{.kind = FailureKind::exit,
                     .rank = first->rank_that_left,
                     .exit_status = 0,
                     .message = "exit status 0 before the job was over"};
}

// Otherwise the first kill may have come from outside, as when memory runs out.
std::optional<Signature> cause_of_killing(const std::vector<Death>& deaths, int exit_status) {
    if (std::optional<Signature> leaver = early_leaver(deaths); leaver || deaths.empty())
        return leaver;
    // Launchers pass on a rank's signal as its number, or as 128 more.
    const Signature& first = deaths.front().signature;
    return first.signal == signal_name(exit_status % 128) ? std::optional(first) : std::nullopt;
}

} // namespace

Signatures failures_of_ranks(const std::vector<Death>& deaths, std::string_view output) {
    std::vector<Death> certain;
    std::ranges::copy_if(deaths, std::back_inserter(certain), [](const Death& death) {
        return death.role.is_rank && death.role.uses_mpi && death.role.rank &&
               death.manner >= Manner::aborted;
    });
    if (!certain.empty())
        return traced_failures(certain, parse_report(output).failures);
    // MPICH's launcher kills the others, and may then exit with status 0.
    const std::optional<Signature> leaver = early_leaver(deaths);
    return leaver && deaths.front().role.uses_mpi ? Signatures{*leaver} : Signatures{};
}

Signatures failures_before_hang(const std::vector<Death>& deaths, std::string_view output) {
    std::vector<Death> of_ranks;
    std::ranges::copy_if(deaths, std::back_inserter(of_ranks),
                         [](const Death& death) { return death.role.is_rank; });
    return traced_failures(of_ranks, parse_report(output).failures);
}

Signatures failures_of_command(const std::vector<Death>& deaths, std::string_view output,
                               int status) {
    const Signatures printed = parse_report(output).failures;
    if (Signatures traced = traced_failures(deaths, printed); !traced.empty()) {
        // A rank that is killed inside MPI_Abort leaves it to the launcher to give its code.
        if (Signature& first = traced.front();
            first.kind == FailureKind::exit && !first.exit_status && WIFEXITED(status))
            first.exit_status = WEXITSTATUS(status);
        return traced;
    }
    const std::optional<Signature> killing =
        cause_of_killing(deaths, WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
    if (!printed.empty() && !(killing && printed.front().kind == FailureKind::signal))
        return with_stacks_of_killed_ranks(printed, deaths);
    if (killing)
        return {*killing};
    if (WIFSIGNALED(status))
        return {{.kind = FailureKind::signal, .signal = signal_name(WTERMSIG(status))}};
    return {{.kind = FailureKind::exit, .exit_status = WEXITSTATUS(status)}};
}

} // namespace mpirepro
