// Writes down what happened, for the harness to explain or to plan further runs from.
#pragma once

#include "agent/operations.hpp"

namespace mpirepro::agent {

Call call_of(const char* function, const void* site);

void log_operation(Event::Type type, const Thread& self, const LiveOperation& operation,
                   Token receive = minimpi::control::no_token);
void log_switch(const Thread& self, const Decision& decision);
void log_choice(const Thread& self, const Decision& decision, bool departs,
                const minimpi::control::Choice& choice, std::span<const Label> permitted);
void log_unmatched(const LiveOperation& send);

// Where each thread stands and what it waits for, and the messages still in flight.
void log_final_state();

} // namespace mpirepro::agent
