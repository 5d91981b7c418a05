// Reads the stacks of a live process from outside, with libdw.
#pragma once

#include "report/signature.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <sys/types.h>

namespace mpirepro {

// Throws std::runtime_error, naming the cause, where the system does not let us read the process.
class StackReader {
public:
    // A deeper stack keeps its innermost and outermost frames, with one nameless frame between.
    static constexpr std::size_t frames_max = 128;

    explicit StackReader(pid_t process);
    ~StackReader();
    StackReader(const StackReader&) = delete;
    StackReader& operator=(const StackReader&) = delete;

    // Goes on with another process, if that has the same code at the same addresses, as a fork
    // does. Reading debug information again would cost far more than the unwinding.
    bool move_to(pid_t process);

    // Unwinds a thread that stands still, from registers in DWARF order. Inlined calls are frames.
    Stack unwind(std::span<const std::uint64_t> registers, std::uint64_t program_counter);

    // The same for a thread that has moved on, from a copy of its stack from the stack pointer up.
    Stack unwind_copy(std::span<const std::uint64_t> registers, std::uint64_t program_counter,
                      std::span<const char> stack);

    // One for each call that was not inlined: the program counter, then each return address less
    // one. Code that a signal interrupted has its exact address.
    std::vector<std::uint64_t> code_addresses(std::span<const std::uint64_t> registers,
                                              std::uint64_t program_counter);

    // Where a library's variable lies, or 0.
    std::uint64_t address_of(std::string_view library_prefix, std::string_view symbol);

    // The frames of the call that returns to this address: more than one if it was inlined.
    Stack frames_of_call(std::uint64_t return_address);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace mpirepro
