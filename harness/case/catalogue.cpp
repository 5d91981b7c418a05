// Finds cases: the user's own in ./repro, and those that come with mpirepro.
#include "case/catalogue.hpp"

#include "base/draft.hpp"
#include "process/installation.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace mpirepro {
namespace {

constexpr const char* own_cases_folder = "repro";

using Folders = std::vector<std::filesystem::path>;

Folders built_in_case_folders() {
    return case_folders_in(
        std::filesystem::weakly_canonical(installation_root() / "share/mpirepro/repro"));
}

std::filesystem::path folder_named(const std::string& name, const Folders& known) {
    if (name.find('/') != std::string::npos)
        return name;
    std::vector<std::string> names;
    for (const std::filesystem::path& folder : known) {
        if (folder.filename() == name)
            return folder;
        if (std::ranges::count(names, folder.filename().string()) == 0)
            names.push_back(folder.filename());
    }
    throw std::runtime_error(
        fmt::format("unknown case '{0}': there is no {1}/{0}/case.toml. The cases are: {2}", name,
                    own_cases_folder, fmt::join(names, ", ")));
}

} // namespace

// A folder that has lost its case.toml still counts, so that it cannot pass unseen.
Folders case_folders_in(const std::filesystem::path& parent) {
    Folders folders;
    std::error_code missing;
    const std::filesystem::directory_iterator entries(parent, missing);
    if (missing && missing != std::errc::no_such_file_or_directory &&
        missing != std::errc::not_a_directory)
        throw std::system_error(missing, "cannot read " + parent.string());
    for (const auto& entry : entries)
        for (const char* file : {"case.toml", "defect.patch", "failure.schedule", "report.txt"})
            if (!is_draft(entry) && std::filesystem::exists(entry.path() / file, missing)) {
                folders.push_back(entry.path());
                break;
            }
    std::ranges::sort(folders);
    return folders;
}

// Like git, it looks upwards, as far as the top of the repository.
std::filesystem::path own_cases_home() {
    const std::filesystem::path start = std::filesystem::current_path();
    std::error_code ignored;
    for (std::filesystem::path folder = start;; folder = folder.parent_path()) {
        if (!case_folders_in(folder / own_cases_folder).empty())
            return folder / own_cases_folder;
        if (std::filesystem::exists(folder / ".git", ignored) || folder == folder.parent_path())
            return start / own_cases_folder;
    }
}

std::vector<Case> find_cases(const std::vector<std::string>& names) {
    Folders known = case_folders_in(own_cases_home());
    if (known.empty() || !names.empty())
        std::ranges::copy(built_in_case_folders(), std::back_inserter(known));
    if (known.empty() && names.empty())
        throw std::runtime_error(fmt::format("there are no cases in ./{}", own_cases_folder));
    std::vector<Case> cases;
    if (names.empty())
        std::ranges::transform(known, std::back_inserter(cases), load_case);
    for (const std::string& name : names)
        cases.push_back(load_case(folder_named(name, known)));
    return cases;
}

std::vector<Case> all_known_cases() {
    std::vector<Case> cases;
    for (const Folders& folders : {case_folders_in(own_cases_home()), built_in_case_folders()})
        for (const std::filesystem::path& folder : folders)
            if (std::ranges::count(cases, folder.filename().string(), &Case::name) == 0)
                cases.push_back(load_case(folder));
    return cases;
}

} // namespace mpirepro
