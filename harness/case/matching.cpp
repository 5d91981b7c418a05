// Whether a run failed as the report says.
#include "case/matching.hpp"

#include <functional>

namespace mpirepro {
namespace {

template <typename Value>
bool agrees(const std::optional<Value>& expected, const std::optional<Value>& seen) {
    return !expected || expected == seen;
}

bool facts_match(const Signature& expected, const Signature& seen) {
    return expected.kind == seen.kind && agrees(expected.signal, seen.signal) &&
           agrees(expected.code, seen.code) && agrees(expected.address, seen.address) &&
           agrees(expected.cause, seen.cause) &&
           (!expected.message ||
            seen.message.value_or("").find(*expected.message) != std::string::npos);
}

// Gives each of `wanted` things a different one of `offered` things that fits it.
bool assign(std::size_t wanted, std::size_t offered,
            const std::function<bool(std::size_t, std::size_t)>& fits,
            std::vector<std::size_t>& taken) {
    if (taken.size() == wanted)
        return true;
    for (std::size_t index = 0; index < offered; ++index) {
        if (std::ranges::count(taken, index) > 0 || !fits(taken.size(), index))
            continue;
        taken.push_back(index);
        if (assign(wanted, offered, fits, taken))
            return true;
        taken.pop_back();
    }
    return false;
}

bool stacks_match(const Defect& defect, const ExpectedFailure& failure, const Signature& seen) {
    const Signature& expected = failure.expected;
    const Stack reported = without_machinery(expected.stack);
    const std::optional<Alignment> alignment =
        align_stacks(defect, reported, without_machinery(seen.stack));
    // A crash must be in the very function that a report names. A hang was stopped anywhere.
    const bool names_innermost =
        failure.reported && expected.kind != FailureKind::hang && !reported.empty();
    if (!alignment || (names_innermost && alignment->front().value_or(0) != 0))
        return false;
    std::vector<std::size_t> threads;
    return assign(
        expected.other_threads.size(), seen.other_threads.size(),
        [&](std::size_t wanted, std::size_t offered) {
            return align_stacks(defect, expected.other_threads[wanted], seen.other_threads[offered])
                .has_value();
        },
        threads);
}

bool output_matches(const Defect& defect, const Inspection& inspection) {
    const std::string text = inspection.output + inspection.errors;
    return std::ranges::all_of(defect.output, [&](const std::string& line) {
        std::size_t count = 0;
        for (std::size_t at = text.find(line); at != std::string::npos;
             at = text.find(line, at + 1))
            ++count;
        return count >= defect.failures.size();
    });
}

} // namespace

std::optional<Alignment> align_stacks(const Defect& defect, const Stack& reported,
                                      const Stack& reproduced) {
    Alignment alignment;
    auto rest = reproduced.begin();
    for (const Frame& frame : reported) {
        alignment.emplace_back();
        const auto mapping = defect.functions.find(frame.function);
        if (mapping == defect.functions.end())
            continue;
        rest = std::ranges::find(rest, reproduced.end(), mapping->second, &Frame::function);
        if (rest == reproduced.end())
            return std::nullopt;
        alignment.back() = static_cast<std::size_t>(rest++ - reproduced.begin());
    }
    return alignment;
}

std::vector<std::size_t> match_failures(const Defect& defect, const RunResult& result,
                                        bool inspected) {
    std::vector<std::size_t> matches;
    if (!inspected || output_matches(defect, result.inspection))
        assign(
            defect.failures.size(), result.failures.size(),
            [&](std::size_t wanted, std::size_t offered) {
                const ExpectedFailure& failure = defect.failures[wanted];
                const Signature& seen = result.failures[offered].signature;
                return facts_match(failure.expected, seen) &&
                       failure.is_jump == result.failures[offered].jumped_wild &&
                       (!inspected || stacks_match(defect, failure, seen));
            },
            matches);
    return matches;
}

} // namespace mpirepro
