// What mpirepro found. docs/interface.md says more about each member.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace mpirepro::api {

enum class Verdict : std::uint8_t { unknown, pass, fail };
enum class FailureKind : std::uint8_t {
    signal,
    assertion,
    hang,
    mpi_error,
    sanitizer,
    exit,
    check
};
enum class HangCause : std::uint8_t { deadlock, livelock, timeout };

// What is not known is empty, or 0.
struct Frame {
    std::string function; // with its namespaces, without parameters
    std::string file;
    int line = 0;
};

using Stack = std::vector<Frame>; // innermost first

struct Failure {
    FailureKind kind{};
    std::optional<HangCause> cause;
    std::optional<int> rank;
    std::optional<int> signal; // SIGSEGV
    std::string code;          // "SEGV_MAPERR"
    std::optional<std::uint64_t> address;
    std::optional<int> exit_status;
    std::string check; // the misuse of MPI, by the name that --allow takes
    std::string message;
    Stack stack;
};

struct Thread {
    int rank = 0;
    int number = 0; // 0 is the main thread
    Stack stack;
};

struct Result {
    Verdict verdict = Verdict::unknown;
    std::string reason; // why the verdict is unknown
    std::vector<Failure> failures;
    std::optional<bool> as_reported; // whether a case failed as its report says
    std::uint64_t schedules = 0;     // runs until the verdict
    bool exhausted = false;          // an exhaustive search covered every behaviour

    // These describe the failing run, or the replayed one.
    std::vector<Thread> threads;
    std::optional<std::uint64_t> event_hash;
    std::string output; // the end of standard output
    std::string errors; // and of standard error
    std::filesystem::path schedule_file;

    std::string explanation; // all that mpirepro prints for a person
    // For a shell in any folder: it replays the failure, or else repeats what was asked.
    std::string command;
};

inline std::ostream& operator<<(std::ostream& stream, const Result& result) {
    return stream << result.explanation;
}

// A description of a failure. What is left empty fits any.
struct Signature {
    std::optional<FailureKind> kind{};
    std::optional<HangCause> cause{};
    std::optional<int> rank{};
    std::optional<int> signal{};
    std::string code{};
    std::optional<std::uint64_t> address{};
    std::optional<int> exit_status{};
    std::string check{};
    std::string message{}; // a part of it
    // On the failing stack, or for a deadlock on any thread's. Namespaces may be left out.
    std::string function{};
};

// Whether any of the result's failures fits.
bool has_failure(const Result& result, const Signature& signature);

// "{cause: deadlock, function: shift_edge}"
std::string describe(const Signature& signature);

} // namespace mpirepro::api
