// Checks a statistical case: its command is repeated under watch until it fails.
#pragma once

#include "case/case.hpp"
#include "watch/tally.hpp"

namespace mpirepro {

struct StatisticalResult {
    WatchTally tally;
    bool is_as_reported = false;
};

// Stops at the first run that does not pass.
StatisticalResult check_statistical_case(const Case& subject);

// A report knows less than a watched run: fewer names, and of a hang perhaps any rank's stack.
bool shows_reported_failure(const WatchedRun& run, const Signature& reported);

} // namespace mpirepro
