// Scores a failure against a case: by the functions on both stacks, then by the other facts.
#include "case/nearest.hpp"

#include "report/scan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mpirepro {
namespace {

constexpr double close_score_min = 0.4;
constexpr double weight_decay = 0.6; // from one telling function to its caller
constexpr double generic_weight = 0.1;
constexpr double share_of_facts = 0.4;
constexpr double likeness_by_message = 0.7;
constexpr double later_failure_factor = 0.8;
constexpr std::size_t frames_compared_max = 24;
constexpr std::size_t telling_message_bytes_min = 16;

struct WeighedFunction {
    std::string name;
    double weight;
    bool is_telling;
};
using Profile = std::vector<WeighedFunction>;

// Nearly every MPI stack has these, whatever has gone wrong.
bool is_generic_function(std::string_view name) {
    static const Pattern generic(
        R"(^(?:main|MAIN__|_*start|_*(?:GI_+)?(?:libc_start_\w+|clone3?|poll|select|epoll_wait|)"
        R"(sched_yield|(?:clock_)?nanosleep|(?:mem|str)[a-z]+(?:_\w+)?|c?free|malloc|int_\w+|)"
        R"(pthread_\w+|futex\w*|syscall|t?mainCRTStartup)|start_thread|thread_proxy|std::.*|)"
        R"((?i:p?mpi)_\w+|MPI::.*|internal_[A-Z]\w+|MPIR_(?:Init|Wait|Test)\w*|)"
        R"(MPID\w*_[Pp]rogress\w*|opal_progress|mca_bml_r2_progress|ompi_mpi_\w+|ompi_request_\w+|)"
        R"(ompi_sync_wait_mt|mca_base_framework_open|ucp_worker_progress|initialize_runtime|)"
        R"(minimpi::(?:(?:transport::)?progress|wait_until|poll_(?:for_a_while|then_sleep)|)"
        R"(open_frameworks?))$)");
    return generic.occurs_in(name);
}

// Each function once, weighing less with its distance from the failure.
Profile profile_of(const Stack& stack) {
    Profile profile;
    double weight = 1;
    for (const Frame& frame : without_machinery(stack)) {
        std::string name = frame.function.substr(frame.function.starts_with("PMPI_") ? 1 : 0);
        // A small program fails in main itself, and then the line tells.
        const bool has_no_better = weight == 1 && name == "main" && !frame.file.empty();
        if (has_no_better)
            name = std::filesystem::path(frame.file).filename().string() + ":" +
                   std::to_string(frame.line);
        if (name.empty() || std::ranges::count(profile, name, &WeighedFunction::name) > 0)
            continue;
        const bool is_telling = !is_generic_function(name);
        profile.push_back({name, is_telling ? weight : weight * generic_weight, is_telling});
        if (is_telling)
            weight *= weight_decay;
        // A failure inside the MPI library is the same whichever program called it.
        if (profile.size() == frames_compared_max || (weight < 1 && name.starts_with("MPI_")))
            break;
    }
    return profile;
}

bool has_function(const Profile& profile, const std::string& name) {
    return std::ranges::count(profile, name, &WeighedFunction::name) > 0;
}

// The share of one's weight that lies in functions which the other has too.
double share_found(const Profile& profile, const Profile& other) {
    double found = 0;
    double all = 0;
    for (const WeighedFunction& function : profile) {
        all += function.weight;
        found += has_function(other, function.name) ? function.weight : 0;
    }
    return found / all;
}

// Inlining and missing symbols hide frames, so one of the two may start further out. But callers
// alone make no likeness, however many are shared.
double stack_likeness(const Stack& known_stack, const Stack& seen_stack) {
    const Profile known = profile_of(known_stack);
    const Profile seen = profile_of(seen_stack);
    const auto starts_within = [](const Profile& profile, const Profile& other) {
        const auto first = std::ranges::find(profile, true, &WeighedFunction::is_telling);
        return first != profile.end() && has_function(other, first->name);
    };
    if (!starts_within(known, seen) && !starts_within(seen, known))
        return 0;
    return share_found(known, seen) * share_found(seen, known);
}

// A case maps only some of the report's functions to minimpi's, so only those can be compared.
double reproduction_likeness(const Defect& defect, const ExpectedFailure& failure,
                             const Signature& seen) {
    const Signature& known = failure.expected;
    const Stack reported = without_machinery(known.stack);
    Stack translated;
    for (const Frame& frame : reported)
        if (const auto mapping = defect.functions.find(frame.function);
            mapping != defect.functions.end())
            translated.push_back({mapping->second});
    // Where the report names the function that crashed, a crash in another one is another bug.
    bool keeps_next = failure.reported && known.kind != FailureKind::hang && !reported.empty() &&
                      defect.functions.contains(reported.front().function);
    Stack comparable;
    for (const Frame& frame : without_machinery(seen.stack))
        if (std::exchange(keeps_next, false) ||
            std::ranges::count(translated, frame.function, &Frame::function) > 0)
            comparable.push_back({frame.function});
    return stack_likeness(translated, comparable);
}

bool has_message(const Signature& seen, const std::optional<std::string>& message) {
    return message && seen.message && seen.message->find(*message) != std::string::npos;
}

const Signature& as_first_known(const ExpectedFailure& failure) {
    return failure.reported ? *failure.reported : failure.expected;
}

// From 0 to 1, over what the case knows. What the report does not say counts half.
double agreement_of_facts(const ExpectedFailure& known, const Signature& seen) {
    double agreed = 0;
    double facts = 0;
    const auto weigh = [&](auto field, bool agrees, double weight = 1) {
        if (!(known.expected.*field))
            return;
        facts += weight;
        agreed += weight * (!(seen.*field) ? 0.5 : agrees ? 1 : 0);
    };
    const Signature& expected = known.expected;
    weigh(&Signature::signal, expected.signal == seen.signal);
    weigh(&Signature::code, expected.code == seen.code);
    weigh(&Signature::address, expected.address == seen.address);
    weigh(&Signature::exit_status, expected.exit_status == seen.exit_status);
    // A timeout does not tell a deadlock from a livelock.
    weigh(&Signature::cause, expected.cause == seen.cause || seen.cause == HangCause::timeout);
    weigh(&Signature::message,
          has_message(seen, expected.message) || has_message(seen, as_first_known(known).message),
          2);
    return facts > 0 ? agreed / facts : 1;
}

double score_of(const Case& subject, const ExpectedFailure& known, const Signature& seen) {
    if (known.expected.kind != seen.kind)
        return 0;
    double likeness = stack_likeness(known.expected.stack, seen.stack);
    if (subject.defect)
        likeness = std::max(likeness, reproduction_likeness(*subject.defect, known, seen));
    // An assertion names its own place, and is often all that a job prints.
    if (seen.kind == FailureKind::assertion &&
        (top_frames(seen).empty() || top_frames(known.expected).empty()))
        for (const auto& message : {known.expected.message, as_first_known(known).message})
            if (has_message(seen, message) && message->size() >= telling_message_bytes_min)
                likeness = likeness_by_message;
    return likeness * (1 - share_of_facts * (1 - agreement_of_facts(known, seen)));
}

std::vector<ExpectedFailure> known_failures(const Case& subject) {
    if (subject.defect)
        return subject.defect->failures;
    Signature failure;
    if (subject.statistical)
        failure = subject.statistical->reported;
    else if (subject.schedule)
        failure = {.kind = subject.schedule->failure, .stack = subject.schedule->failure_place};
    return {{failure, failure}};
}

} // namespace

std::vector<NearCase> nearest_cases(const std::vector<Signature>& failures,
                                    const std::vector<Case>& cases) {
    std::vector<NearCase> near;
    for (const Case& subject : cases) {
        NearCase best{&subject, 0, 0};
        for (const ExpectedFailure& known : known_failures(subject))
            for (std::size_t index = 0; index < failures.size(); ++index) {
                const double score = score_of(subject, known, failures[index]) *
                                     (index == 0 ? 1 : later_failure_factor);
                if (const double rounded = std::round(100 * score) / 100; rounded > best.score)
                    best = {&subject, rounded, index};
            }
        if (best.score >= close_score_min)
            near.push_back(best);
    }
    std::ranges::stable_sort(near, std::greater{}, &NearCase::score);
    return near;
}

std::vector<std::string> reproducing_command(const Case& subject) {
    std::vector<std::string> command{"mpirepro", "run", subject.name};
    if (subject.defect)
        command.emplace_back("--defect");
    return command;
}

} // namespace mpirepro
