// Where a file or folder is put together, before it gets its name.
#include "base/draft.hpp"

#include "base/descriptor.hpp"

#include <array>
#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr const char* draft_prefix = ".draft-";

} // namespace

std::string unique_word() {
    std::array<std::uint64_t, 2> random{};
    checked(getentropy(random.data(), sizeof random), "make up a name");
    return fmt::format("{:016x}{:016x}", random[0], random[1]);
}

std::filesystem::path draft_in(const std::filesystem::path& folder) {
    static const std::string name = draft_prefix + unique_word();
    return folder / name;
}

bool is_draft(const std::filesystem::path& path) {
    return path.filename().string().starts_with(draft_prefix);
}

} // namespace mpirepro
