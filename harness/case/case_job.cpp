// One side of a case, ready to run: its built program and library, after its set-up job.
#include "case/case_job.hpp"

#include "base/files.hpp"
#include "files/copying.hpp"
#include "files/supervisor.hpp"
#include "process/installation.hpp"
#include "process/runner.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::size_t patch_bytes_max = std::size_t{16} << 20U;

std::string error_in(const std::filesystem::path& file) {
    std::string error = read_file(file, patch_bytes_max);
    error.erase(error.find_last_not_of('\n') + 1);
    return error;
}

// repro/CMakeLists.txt leaves a copy of the patch that it used, and the reason if it could not
// apply or compile it.
void require_current_defect(const Case& subject, const std::filesystem::path& built) {
    const std::filesystem::path patch = subject.folder / "defect.patch";
    if (read_file(patch, patch_bytes_max) != read_file(built / "defect.patch", patch_bytes_max))
        throw CannotTell(
            fmt::format("{} has changed since the build. Run scripts/reproduce", patch.string()));
    if (const std::string error = error_in(built / "patch-error.txt"); !error.empty())
        throw CannotTell(
            fmt::format("{} no longer applies to minimpi. See scripts/refresh-patch\n{}",
                        patch.string(), error));
    for (const auto& file : std::filesystem::directory_iterator(built))
        if (file.path().extension() == ".errors")
            throw CannotTell(fmt::format("minimpi does not compile with {}\n{}", patch.string(),
                                         error_in(file)));
}

} // namespace

CaseJob::CaseJob(const Case& subject, Side side) : job_(subject.job) {
    if (!subject.defect)
        return;
    const std::filesystem::path root = installation_root() / "lib/mpirepro";
    const std::filesystem::path built = root / "cases" / subject.name;
    if (!std::filesystem::exists(built / "program"))
        throw CannotTell(fmt::format("{} has not been built: there is no {}. Run scripts/reproduce",
                                     subject.folder.string(), (built / "program").string()));
    if (side == Side::defect)
        require_current_defect(subject, built);
    job_.settings.command.insert(job_.settings.command.begin(), built / "program");
    job_.platform.library_folder = side == Side::defect ? built : root / "instrumented";
    // The programs of these cases write only to TMPDIR.
    job_.in_place |= !files::obstacle_to_supervision().empty();
    if (subject.defect->setup)
        run_setup(*subject.defect->setup);
}

void CaseJob::run_setup(const SetupJob& setup) {
    Job job = job_;
    job.settings.command.resize(1);
    std::ranges::copy(setup.arguments, std::back_inserter(job.settings.command));
    job.settings.expected_exit = setup.exit_status;
    Runner runner(job);
    const RunResult result = runner.run({});
    // A set-up job that fails leaves no files, and the case itself then shows the failure.
    if (result.verdict == Verdict::unknown)
        throw CannotTell("the case's set-up job could not be run: " + result.reason);
    if (result.verdict == Verdict::fail)
        return;
    job_.platform.temporary_seed = setup_files_.emplace().folder();
    files::copy_tree(runner.workspace().temporary_folder(), job_.platform.temporary_seed);
}

} // namespace mpirepro
