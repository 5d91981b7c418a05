// The collectives that some of their members have entered, and others have yet to.
#pragma once

namespace minimpi::check {

// MPI_Finalize takes the next place among the collectives of MPI_COMM_WORLD.
void enlist_finalize();
void report_unattended_collectives();

} // namespace minimpi::check
