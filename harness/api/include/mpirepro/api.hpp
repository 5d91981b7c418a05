// Explores, replays and checks cases from C++17 or later, by running the mpirepro program.
#pragma once

#include "results.hpp"

#include <chrono>
#include <map>
#include <stdexcept>

namespace mpirepro::api {

using Command = std::vector<std::string>; // a program and its arguments
using Seconds = std::chrono::duration<double>;

// Bad options, input that cannot be read, or an mpirepro that gave no answer.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Where mpirepro runs, and so the program.
struct Context {
    std::filesystem::path directory{};                // relative paths start here; empty for ours
    std::map<std::string, std::string> environment{}; // added to ours
    bool in_place = false;
};

enum class Buffering : std::uint8_t { any, always, never };

// Each member is the command's option of that name. An empty one keeps the command's default.
struct ExploreOptions {
    std::optional<int> ranks{};
    std::optional<std::uint64_t> schedules{};
    std::optional<Seconds> time{};
    std::optional<std::uint64_t> seed{};
    std::optional<int> jobs{};
    bool exhaustive = false;
    bool keep_going = false;
    std::filesystem::path from{};
    std::string check{};
    std::optional<int> expect_exit{};
    std::optional<Buffering> buffering{};
    std::vector<std::string> allow{};
    std::optional<Seconds> stall{};
    std::optional<Seconds> timeout{};
    std::filesystem::path out{};
    std::string input{}; // the program's standard input
    Context context{};
};

struct ReplayOptions {
    Command command{}; // in place of the saved one
    Context context{};
};

enum class Side : std::uint8_t { fixed, defect };

struct CaseOptions {
    Side side = Side::fixed;
    std::optional<std::uint64_t> seed{};
    std::optional<int> jobs{};
    std::filesystem::path out{};
    Context context{};
};

// These three throw Error. Several threads may call them at once.
Result explore(const Command& command, const ExploreOptions& options);
Result replay(const std::filesystem::path& schedule_file, const ReplayOptions& options = {});
Result run_case(const std::string& name_or_folder, const CaseOptions& options = {});

} // namespace mpirepro::api
