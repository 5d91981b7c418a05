// Open MPI's fatal error handler, and its notice of MPI_Abort.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

// Ranks may print at the same time, so the details are sought beyond the next opening.
ReportFinding open_mpi_error(std::size_t position, std::string_view function,
                             std::string_view details) {
    static const Pattern proof(
        R"(reported by process|\* on (?:a NULL )?(?:comm|win|file)|MPI_ERR(?:ORS)?_[A-Z])");
    static const Pattern process(R"(reported by process \[\d+, ?(\d+)\])");
    static const Pattern error_class(R"(MPI_ERR_\w+)");
    if (!proof.occurs_in(details))
        return {};
    std::string message(function);
    if (const auto named = error_class.find(details))
        message.append(": ").append(named[0]);
    return {position,
            {.kind = FailureKind::mpi_error,
             .rank = decimal(process.find(details)[1]),
             .message = message},
            is_loss_of_peer(message) ? FindingRole::aftermath : FindingRole::report};
}

} // namespace

Findings find_open_mpi_errors(std::string_view text) {
    static const Pattern opening(
        R"(An error occurred in (MPI_\w+)|The (MPI_\w+)\(\) function was (called \w+ MPI_\w+)|)"
        R"(MPI_ABORT was invoked on rank (\d+) in communicator)");
    static const Pattern code(R"([Ee]rrorcode:? (-?\d+))");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, opening)) {
        const std::string_view details = text.substr(position, message_bytes_max);
        if (!heading[1].empty())
            findings.push_back(open_mpi_error(position, heading[1], details));
        else if (!heading[2].empty())
            findings.push_back(
                {position,
                 {.kind = FailureKind::mpi_error,
                  .message = std::string(heading[2]).append(": ").append(heading[3])}});
        else
            findings.push_back(mpi_abort_finding(position, heading[4], code.find(details)[1]));
    }
    return findings;
}

} // namespace mpirepro
