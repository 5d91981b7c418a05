// Puts the shards of each search together, and judges the whole.
#include "result/merge.hpp"

#include "explore/wording.hpp"
#include "watch/watch_run.hpp"

#include <fmt/format.h>

namespace mpirepro {
namespace {

int gravity_of(Verdict verdict) {
    return verdict == Verdict::fail ? 2 : verdict == Verdict::unknown ? 1 : 0;
}

Verdict graver_of(Verdict one, Verdict other) {
    return std::ranges::max(one, other, {}, gravity_of);
}

bool are_shards_of_one_search(const Result& one, const Result& other) {
    return one.shard.count > 1 && one.shard.count == other.shard.count &&
           one.activity == other.activity && one.subject == other.subject &&
           one.search == other.search;
}

// "seed 2, not 1", for each fact in which `other` differs.
std::vector<std::string> differences_of(const Result& other, const Result& one) {
    std::map<std::string, std::array<std::string, 2>> values;
    for (const Result* result : {&other, &one}) {
        std::vector<Fact> facts = result->subject;
        facts.insert(facts.end(), result->search.begin(), result->search.end());
        facts.push_back({"shard count", std::to_string(result->shard.count)});
        for (const Fact& fact : facts)
            values.try_emplace(fact.name, std::array<std::string, 2>{"none", "none"})
                .first->second.at(result == &other ? 0 : 1) = fact.value;
    }
    std::vector<std::string> differences;
    for (const auto& [name, pair] : values)
        if (pair[0] != pair[1])
            differences.push_back(fmt::format("{} {}, not {}", name, pair[0], pair[1]));
    return differences;
}

// "shard 2", or "shards 1-3, 7".
std::string name_of_shards(const std::vector<int>& numbers) {
    return "shard" + name_of_ranks(numbers).substr(std::string_view("rank").size());
}

std::vector<int> lost_shards_of(const MergedTest& test) {
    std::vector<int> lost;
    for (std::uint32_t number = 1; number <= test.parts.front().shard.count; ++number)
        if (!std::ranges::binary_search(test.parts, number, {},
                                        [](const Result& part) { return part.shard.number; }))
            lost.push_back(static_cast<int>(number));
    return lost;
}

void find_problems(MergedTest& test, const std::vector<MergedTest>& all) {
    const Result& first = test.parts.front();
    for (std::size_t index = 1; index < test.parts.size(); ++index)
        if (const Result& part = test.parts[index]; part.shard == test.parts[index - 1].shard)
            test.problems.push_back(fmt::format(
                "shard {} of {} is repeated: {} and {}", part.shard.number, part.shard.count,
                test.parts[index - 1].file.string(), part.file.string()));
    const std::vector<int> lost = lost_shards_of(test);
    if (lost.empty())
        return;
    test.problems.push_back(
        fmt::format("no result from {} of {}", name_of_shards(lost), first.shard.count));
    const auto stray = std::ranges::find_if(all, [&](const MergedTest& other) {
        return &other != &test && other.parts.front().name == first.name &&
               !lost_shards_of(other).empty();
    });
    if (stray != all.end())
        test.problems.push_back(fmt::format(
            "{} is a shard of another search: it has {}", stray->parts.front().file.string(),
            fmt::join(differences_of(stray->parts.front(), first), "; ")));
}

// Within one build, unlike across commits, the line tells two failures of a function apart.
bool are_equal_failures(const FailureRecord& one, const FailureRecord& other) {
    const auto line_of = [](const FailureRecord& failure) {
        return failure.places.empty() ? "" : source_of(failure.places.front());
    };
    return same_signature(one.signature, other.signature) && line_of(one) == line_of(other);
}

void add_up(MergedTest& test) {
    test.verdict = test.problems.empty() ? Verdict::pass : Verdict::unknown;
    for (const Result& part : test.parts) {
        test.verdict = graver_of(test.verdict, part.verdict);
        test.runs += part.runs;
        test.seconds += part.seconds;
        // A part has told its own failures apart already, and it knew more.
        const auto from_earlier_parts = std::ssize(test.failures);
        for (const FailureRecord& failure : part.failures) {
            const auto end = test.failures.begin() + from_earlier_parts;
            const auto equal =
                std::find_if(test.failures.begin(), end, [&](const FailureRecord& known) {
                    return are_equal_failures(known, failure);
                });
            if (equal != end)
                equal->runs += failure.runs;
            else
                test.failures.push_back(failure);
        }
    }
}

std::string name_of_test(const Result& result) {
    const bool is_case =
        result.activity == Activity::case_defect || result.activity == Activity::case_fixed;
    return !is_case ? result.title
                    : fmt::format("{} ({})", result.name,
                                  result.activity == Activity::case_defect ? "defect" : "fixed");
}

} // namespace

MergedResults merge_results(std::vector<Result> results, Completeness judged) {
    MergedResults merged{.verdict = Verdict::pass};
    std::vector<MergedTest>& tests = merged.tests;
    std::ranges::stable_sort(results, {}, [](const Result& result) { return result.shard.number; });
    std::map<std::string, int> uses_of_name;
    for (Result& result : results) {
        auto test = std::ranges::find_if(tests, [&](const MergedTest& known) {
            return are_shards_of_one_search(known.parts.front(), result);
        });
        if (test == tests.end()) {
            const std::string name = name_of_test(result);
            const int use = ++uses_of_name[name];
            test =
                tests.insert(test, {.name = use == 1 ? name : fmt::format("{} ({})", name, use)});
        }
        test->parts.push_back(std::move(result));
    }
    for (MergedTest& test : tests) {
        if (judged == Completeness::of_whole_searches)
            find_problems(test, tests);
        else
            test.name.insert(0, label_of(test.parts.front().shard));
        add_up(test);
        merged.verdict = graver_of(merged.verdict, test.verdict);
    }
    std::ranges::sort(tests, {}, [](const MergedTest& test) {
        return std::pair<int, std::string_view>(-gravity_of(test.verdict), test.name);
    });
    return merged;
}

std::vector<std::string> reasons_of(const MergedTest& test) {
    std::vector<std::string> reasons = test.problems;
    for (const Result& part : test.parts)
        if (!part.reason.empty())
            reasons.push_back(label_of(part.shard) + part.reason);
    return reasons;
}

std::string label_of(const Shard& shard) {
    return shard.count > 1 ? fmt::format("shard {}/{}: ", shard.number, shard.count) : "";
}

} // namespace mpirepro
