// The descriptors that the server inherited, which each run must find as the first one did.
#pragma once

namespace mpirepro::agent {

// Once, in the server. False if a wrapper's pipe holds more than input_bytes_max.
bool note_descriptors();
// In the server, before each run.
void rewind_descriptors();
// In a new rank, once.
void withhold_input(int rank);
// In a rank, before each run.
void separate_descriptors(int rank);

} // namespace mpirepro::agent
