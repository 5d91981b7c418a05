// Parts of the runtime that open in MPI_Init, close in MPI_Finalize and may take part in progress.
#pragma once

#include <span>

namespace minimpi {

// Each function may be null.
struct Component {
    const char* framework;
    const char* name;
    int (*open)();      // returns an MPI error class
    void (*close)();    // also runs after a failed open
    bool (*progress)(); // true if it did anything; otherwise it must change no memory
};

using Components = std::span<const Component* const>;

// In the order of opening, with each framework's components next to each other.
Components all_components();

// Returns the error of the first open that fails, and then leaves nothing open.
[[nodiscard]] int open_frameworks(Components components);
void close_frameworks(Components components);

} // namespace minimpi
