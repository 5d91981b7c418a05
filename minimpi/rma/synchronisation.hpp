// The calls that open and close a window's epochs.
#pragma once

#include "rma/window.hpp"

namespace minimpi::rma {

enum class Completion : bool { at_origin, at_target };

// Passive target. A lock waits until it is granted, as the standard allows.
void lock(Window& window, int kind, int rank, int assertions);
void unlock(Window& window, int rank);
void lock_all(Window& window, int assertions);
void unlock_all(Window& window);
void flush(Window& window, int rank, Completion completion);
void flush_all(Window& window, Completion completion);

// Active target. Opening an access epoch waits for the posts, as the standard allows.
void fence(Window& window, int assertions);
void open_exposure(Window& window, const Group& group, int assertions);
void open_access(Window& window, const Group& group, int assertions);
void close_access(Window& window);
void close_exposure(Window& window);
bool try_close_exposure(Window& window);

} // namespace minimpi::rma
