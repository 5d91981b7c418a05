// Completes this rank's transfers to some targets: the heart of every synchronisation.
#pragma once

#include "rma/window.hpp"

namespace minimpi::rma {

// Completes them at origin and target. `action` is flush, unlock or complete.
void complete_at_targets(Window& window, std::span<const int> ranks, Action action,
                         control::Token token);
// Only frees their buffers.
void complete_at_origin(Window& window, std::span<const int> ranks, control::Token token);

// The ranks with which this one has an access epoch.
std::vector<int> accessible_ranks(const Window& window);

// For a call with nothing to wait for, which a program may use to poll its window.
void poll_window();

} // namespace minimpi::rma
