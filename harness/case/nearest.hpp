// Ranks the known cases by how closely they resemble a report. docs/triage.md explains the score.
#pragma once

#include "case/case.hpp"

namespace mpirepro {

struct NearCase {
    const Case* subject;
    double score;              // up to 1, in hundredths
    std::size_t failure_index; // of the report's failure that it resembles
};

// Best first, and only those that are close.
std::vector<NearCase> nearest_cases(const std::vector<Signature>& failures,
                                    const std::vector<Case>& cases);

std::vector<std::string> reproducing_command(const Case& subject);

} // namespace mpirepro
