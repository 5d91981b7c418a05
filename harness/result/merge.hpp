// Puts the shards of each search together, and judges the whole.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

// A shard that reports on itself does not miss the others.
enum class Completeness : std::uint8_t { of_whole_searches, as_far_as_given };

MergedResults merge_results(std::vector<Result> results, Completeness judged);

// Why the test is no pass, apart from its failures: its problems, and each part's reason.
std::vector<std::string> reasons_of(const MergedTest& test);

// "shard 2/4: ", or empty for a result that is no shard.
std::string label_of(const Shard& shard);

} // namespace mpirepro
