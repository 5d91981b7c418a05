// A schedule as the content of its file.
#pragma once

#include "schedule/schedule.hpp"

namespace mpirepro {

// For a file in that folder.
std::string text_of(const Schedule& schedule, const std::filesystem::path& folder);

// As save_schedule does.
std::filesystem::path save_schedule_text(const std::string& text,
                                         const std::filesystem::path& folder,
                                         const std::string& stem);

} // namespace mpirepro
