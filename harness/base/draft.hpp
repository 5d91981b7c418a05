// Where a file or folder is put together, before it gets its name.
#pragma once

#include <filesystem>

namespace mpirepro {

// Machines and containers that share a folder may have the same process ids, but not this.
std::string unique_word();

// The same for all writes of this process into that folder, so that it can be cleared away if the
// process is killed. So only one thread may write.
std::filesystem::path draft_in(const std::filesystem::path& folder);

bool is_draft(const std::filesystem::path& path);

} // namespace mpirepro
