// The MPI operations that are under way anywhere in the job.
#pragma once

#include "agent/job.hpp"

namespace mpirepro::agent {

struct LiveOperation {
    Token token;
    std::uint32_t next;
    ThreadId thread;
    bool in_flight; // a send that nothing has received
    bool finished;
    bool declined; // a decision about it has waited for its option
    std::uint64_t ordinal;
    minimpi::control::Operation what;
    const char* function;
    const void* site;
};

void map_operations();
void reset_operations();

Token start_operation(Thread& self, const minimpi::control::Operation& what);
void match_operations(Thread& self, Token receive, Token send);
void finish_operation(Thread& self, Token token);

// Null once the operation is over.
LiveOperation* find_operation(Token token);

void log_unmatched_sends();

} // namespace mpirepro::agent
