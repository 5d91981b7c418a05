// Everything that it takes to run one schedule again, and to tell whether that was exact.
#pragma once

#include "report/signature.hpp"
#include "schedule/settings.hpp"

#include <filesystem>

namespace mpirepro {

// The event hash along a run, up to its first failure.
struct Trail {
    std::uint64_t steps = 0;
    std::uint64_t hash = 0; // after those steps
    std::uint64_t stride = 1;
    std::vector<std::uint16_t> marks; // a digest after every `stride` steps

    bool operator==(const Trail&) const = default;
};

enum class Side : std::uint8_t { defect, fixed };

// A schedule of one of minimpi's own cases takes its program and platform from the case.
struct CaseOrigin {
    std::string name;
    Side side = Side::defect;

    bool operator==(const CaseOrigin&) const = default;
};

struct Schedule {
    Settings settings;
    std::optional<CaseOrigin> origin;
    std::filesystem::path directory; // where the command ran; the file holds it relative to itself
    std::filesystem::path ran_in;    // the same folder, by the absolute path that it had then
    std::string input;               // empty unless the program read some
    std::vector<Decision> decisions; // in the order taken
    std::vector<std::string> notes;  // for readers: what each decision meant
    std::vector<Site> shared_sites;
    std::vector<Site> shared_order; // those that the run met, by order: see agent::MetSite
    FailureKind failure = FailureKind::none;
    Stack failure_place; // the innermost frames, by which triage knows the failure
    std::uint64_t event_hash = 0;
    Trail trail;

    bool operator==(const Schedule&) const = default;
};

std::string_view name_of(DecisionKind kind);
std::string_view name_of(Side side);

// The two throw std::runtime_error, naming the file and the cause.
Schedule load_schedule(const std::filesystem::path& file);
// Writes FOLDER/STEM.schedule, or STEM-2.schedule and so on if another schedule has that name.
std::filesystem::path save_schedule(const Schedule& schedule, const std::filesystem::path& folder,
                                    const std::string& stem);

} // namespace mpirepro
