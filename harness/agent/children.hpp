// The processes that a run leaves behind. The server adopts them when their parents end.
#pragma once

namespace mpirepro::agent {

// Once. Children that a wrapper started before its exec belong to no run, and stay.
void adopt_orphans();
// When the ranks have gone.
void end_orphans();

} // namespace mpirepro::agent
