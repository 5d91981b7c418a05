// Keeps the ranks of a job on different cores, without binding them.
//
// Linux often starts or wakes a rank on the core of the one that it talks to, and leaves the two
// taking turns there while another core idles. Binding would cure that, but would also put all the
// jobs on a machine on the same few cores.
#pragma once

namespace minimpi {

// Yields, and says whether another thread then ran. If that may have been another rank, moves this
// thread to a core without one. For a job that has a core for each rank.
bool yield_and_spread_out();

} // namespace minimpi
