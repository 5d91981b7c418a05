// Points a kept case at the program of another build folder.
#include "case/other_build.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace mpirepro {

void use_other_build(Case& subject, const std::vector<std::filesystem::path>& programs) {
    using std::filesystem::path;
    if (subject.defect)
        throw std::runtime_error(
            fmt::format("{} brings its own program, so it takes no --program", subject.name));
    for (std::string& word : subject.job.settings.command) {
        const path old_program = path(word).lexically_normal();
        const auto program = std::ranges::find(programs, old_program.filename(),
                                               [](const path& file) { return file.filename(); });
        if (program == programs.end())
            continue;
        word = std::filesystem::absolute(*program).lexically_normal();
        // A command that ran in the program's own folder ran in the old build, unless that folder
        // holds the case too.
        path& directory = subject.job.directory;
        const bool holds_case =
            std::ranges::mismatch(directory, subject.folder).in1 == directory.end();
        if (!old_program.has_parent_path() && !holds_case)
            directory = path(word).parent_path();
        return;
    }
    throw std::runtime_error(fmt::format("the command in {} names none of the programs given",
                                         (subject.folder / "case.toml").string()));
}

} // namespace mpirepro
