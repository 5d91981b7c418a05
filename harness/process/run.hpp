// What one controlled run is asked to do, and what came of it.
#pragma once

#include "agent/run_block.hpp"
#include "schedule/schedule.hpp"

#include <map>

namespace mpirepro {

struct RunRequest {
    Recipe recipe;
    std::vector<Decision> decisions;
    std::vector<Site> shared_sites;
    bool inspect = false;        // also gather an Inspection
    bool sites_by_order = false; // see agent::Plan
    agent::Logging logging = agent::Logging::none;
    std::uint64_t busy_steps_max = ~std::uint64_t{0};
    std::uint64_t last_step = 0;       // 0, or the step at which to stop
    const Trail* compare_to = nullptr; // makes the run's trail line up with this one
    // For the story of an inspected run: where it looks closely, and which choices it always tells.
    std::uint64_t focus_step = 0;
    std::vector<Place> watched;
    bool wants_decisions = false; // even if it passes
};

enum class Verdict : std::uint8_t { pass, fail, unknown };

// A call, or an access to memory, that has a part in a misuse.
struct MisuseSide {
    int rank = 0;
    std::string function;
    Frame caller;
};

struct Misuse {
    minimpi::control::Check check{};
    std::string message;
    std::vector<MisuseSide> sides; // one or two
};

// Adds those that are not there yet: a warning is given once for each check and source lines.
void merge_warnings(std::vector<Misuse>& known, const std::vector<Misuse>& more);

struct RunFailure {
    Signature signature; // with stacks only if the run was inspected
    ThreadId thread;
    Site site = 0;
    bool jumped_wild = false; // to the signature's address
    std::optional<Misuse> misuse;
};

// Whether two runs failed in the same way, as far as can be told without stacks.
bool is_same_failure(const RunFailure& one, const RunFailure& other);

struct ThreadReport {
    ThreadId id;
    agent::Call call;
    Stack stack;
};

// See agent::Moment, which points into these.
struct Story {
    std::uint64_t calls_made = 0;
    std::vector<agent::Moment> moments;
    std::vector<agent::Call> calls;
    std::vector<agent::StoryChoice> choices;
    std::vector<Stack> samples;
};

struct Inspection {
    std::vector<ThreadReport> threads;      // of the ranks that had not exited
    std::map<std::uint64_t, Frame> callers; // for each return address in the threads and events
    std::string stacks_missing;             // why, if they are
    std::string output;                     // the last lines
    std::string errors;
    Story story;
};

struct RunResult {
    Verdict verdict = Verdict::unknown;
    std::string reason; // for `unknown`
    std::vector<RunFailure> failures;
    std::vector<Misuse> warnings;
    agent::Outcome outcome{};
    std::vector<Decision> decisions; // of a passing run, only if inspected or wanted
    std::vector<Site> found_sites;
    std::vector<agent::MetSite> met_sites;
    Trail trail;
    bool read_input = false;
    std::vector<agent::Event> events;
    Inspection inspection;
};

} // namespace mpirepro
