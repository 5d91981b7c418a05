// A run that fails after it has run out of something says nothing about the program.
#pragma once

namespace mpirepro::agent {

// In a rank: notes it if the calling thread's last failed call was refused a resource.
void look_for_shortage();
// The same for a call that returns its error.
void note_shortage(int error);

// In the server, after a run: turns such a failure into `unknown`.
void withdraw_failure_after_shortage();

} // namespace mpirepro::agent
