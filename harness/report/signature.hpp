// One description of a failure, for pasted reports and live runs alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mpirepro {

struct Frame {
    std::string function; // demangled, without parameters; empty where unknown
    std::string file;
    int line = 0;
    std::string module; // the file name of the executable or library

    bool operator==(const Frame&) const = default;
};

using Stack = std::vector<Frame>; // innermost first

enum class FailureKind : std::uint8_t {
    none,
    signal,
    assertion,
    hang,
    mpi_error,
    sanitizer,
    exit,
    check
};
enum class HangCause : std::uint8_t { deadlock, livelock, timeout };

struct Signature {
    FailureKind kind = FailureKind::none;
    std::optional<int> rank;
    std::optional<int> exit_status;
    std::optional<std::string> message;
    std::optional<std::string> signal; // "SIGBUS"
    std::optional<std::string> code;   // "BUS_ADRALN"
    std::optional<std::uint64_t> address;
    std::optional<HangCause> cause;
    Stack stack;                      // of the failing thread, machinery included
    std::vector<Stack> other_threads; // of the same process

    bool operator==(const Signature&) const = default;
};

// The spellings of the JSON output: "assert", "mpi-error", "livelock".
std::string_view name_of(FailureKind kind);
std::string_view name_of(HangCause cause);

// The stack without signal, abort and backtrace machinery, the agent and std::atomic.
Stack without_machinery(const Stack& stack);

// Up to three named functions of the failing stack, innermost first, without machinery.
std::vector<std::string> top_frames(const Signature& signature);

} // namespace mpirepro
