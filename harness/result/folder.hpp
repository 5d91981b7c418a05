// Keeps results in a folder that many tests and machines may share, and finds them again.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

// Takes the place of an earlier result of the same search and shard, and of those that tested
// the same subject in another build. Returns the file. Throws std::runtime_error.
std::filesystem::path save_result(const Result& result, const std::filesystem::path& folder);

// Files, and all results in and below folders. Throws std::runtime_error if a path yields none.
std::vector<Result> load_results(const std::vector<std::filesystem::path>& paths);

} // namespace mpirepro
