// The line with which a rank of minimpi ends its job.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_minimpi_errors(std::string_view text) {
    static const Pattern opening(R"(minimpi: rank (\d+): )");
    static const Pattern aborted(R"(^MPI_Abort with error code (-?\d+))");
    static const Pattern error(R"(^.*?\(MPI_ERR_\w+: [^()]*\))");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, opening)) {
        const std::string_view line = body.substr(0, message_bytes_max);
        if (const auto abort = aborted.find(line))
            findings.push_back(mpi_abort_finding(position, heading[1], abort[1]));
        else if (const auto message = error.find(line))
            findings.push_back({position,
                                {.kind = FailureKind::mpi_error,
                                 .rank = decimal(heading[1]),
                                 .message = std::string(message[0])}});
    }
    return findings;
}

} // namespace mpirepro
