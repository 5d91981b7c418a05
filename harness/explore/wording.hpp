// Short phrases for the things that a run is made of.
#pragma once

#include "process/run.hpp"

namespace mpirepro {

// "rank 2", or "rank 2 thread 1".
std::string name_of(ThreadId thread);
// "rank 2", or "ranks 0-3, 7". The ranks are sorted.
std::string name_of_ranks(const std::vector<int>& ranks);
// "1 decision", "2 decisions".
std::string count_of(std::uint64_t count, std::string_view noun);

// "ring.c:15", or else the module.
std::string source_of(const Frame& frame);
Frame caller_of(const agent::Call& call, const Inspection& inspection);
// "MPI_Send (ring.c:15)".
std::string describe_call(const agent::Call& call, const Inspection& inspection);

// "to 1, tag 4", "from any rank, tag 4", "root 0". `peer` stands for the rank.
std::string describe_peer(const minimpi::control::Operation& operation, const std::string& peer);
// "rank 0's MPI_Send to 1, tag 4 (ring.c:15)".
std::string describe_operation(const agent::OperationView& operation, const Inspection& inspection);

// "deadlock", "SIGSEGV (SEGV_MAPERR) at 0x20", "assertion `x > 0` failed".
std::string headline_of(const Signature& signature);

} // namespace mpirepro
