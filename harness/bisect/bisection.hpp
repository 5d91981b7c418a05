// Finds the commit that brought a failure, also a rare one.
#pragma once

#include "bisect/git.hpp"
#include "report/signature.hpp"

#include <functional>

namespace mpirepro {

// A command that bisect runs finds the run's number here. explore and run take it as their seed, or
// every repeat on one commit would be the same run.
inline constexpr const char* seed_variable = "MPIREPRO_SEED";

struct BisectOptions {
    std::string good;
    std::string bad;
    std::string build; // a shell command, or empty
    std::vector<std::string> command;
    std::vector<std::filesystem::path> cases; // folders that older commits get a copy of
    std::uint64_t runs_max = 10'000;
    double timeout_seconds = 300;
    std::function<void(const std::string&)> on_news = [](const std::string&) {};
};

struct Bisection {
    std::vector<Commit> suspects; // oldest first
    std::string reason;           // why it is not exactly one; empty if it is
    double confidence = 0;        // that the guilty commit is among the suspects
    double failure_rate = 0;
    std::optional<Signature> failure;
    std::uint64_t runs = 0;
    std::uint64_t builds = 0;
    std::vector<std::pair<Commit, std::string>> skipped;

    bool found() const { return reason.empty(); }
};

// Throws std::runtime_error for bad usage, also for that of an mpirepro that the command runs.
Bisection bisect(const BisectOptions& options);

} // namespace mpirepro
