// The result file: JSON with a format version. docs/ci.md describes it.
#pragma once

#include "result/result.hpp"

namespace mpirepro {

std::string_view name_of(Verdict verdict);
std::string_view name_of(Activity activity);

std::string text_of(const Result& result);

// Throws std::runtime_error, naming the file and the cause.
Result load_result(const std::filesystem::path& file);

} // namespace mpirepro
