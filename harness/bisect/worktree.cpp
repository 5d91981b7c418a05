// A checkout of our own, in which commits are built and tested.
#include "bisect/worktree.hpp"

#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::string_view submodule_mode = "160000";

// A submodule comes from the user's own copy if there is one, which needs no network and holds
// commits that were never pushed.
void update_submodules(const std::filesystem::path& checkout,
                       const std::filesystem::path& user_data) {
    if (!std::filesystem::exists(checkout / ".gitmodules"))
        return;
    const auto entries = try_git(checkout, {"config", "-z", "--file", ".gitmodules", "--get-regexp",
                                            R"(^submodule\..*\.path$)"});
    for (const std::string& entry : split(entries.value_or(""), '\0')) {
        const std::size_t newline = entry.find('\n');
        const std::string section = entry.substr(0, entry.rfind('.', newline));
        const std::string path = entry.substr(newline + 1);
        if (git(checkout, {"ls-files", "--", path}).empty())
            continue;
        const std::filesystem::path copy =
            user_data / "modules" / section.substr(section.find('.') + 1);
        std::vector<std::string> update{"submodule",  "update", "--init", "--force",
                                        "--checkout", "--",     path};
        if (std::filesystem::exists(copy)) {
            git(checkout, {"config", section + ".url", copy});
            update.insert(update.begin(), {"-c", "protocol.file.allow=always"});
        }
        git(checkout, update);
        update_submodules(checkout / path, copy);
    }
}

// git would leave their files behind, where an older commit's build or test could see them.
void remove_departing_submodules(const std::filesystem::path& checkout, const std::string& next) {
    if (!std::filesystem::exists(checkout / ".gitmodules"))
        return;
    for (const std::string& entry : split(git(checkout, {"ls-files", "-z", "--stage"}), '\0')) {
        const std::string path = entry.substr(entry.find('\t') + 1);
        if (entry.starts_with(submodule_mode) &&
            !git(checkout, {"ls-tree", next, "--", path}).starts_with(submodule_mode))
            std::filesystem::remove_all(checkout / path);
    }
}

} // namespace

Worktree::Worktree(const Repository& repository, const std::filesystem::path& folder)
    : repository_(repository), top_(folder / "checkout"), build_log_(folder / "build.log") {
    if (!std::filesystem::exists(top_)) {
        // Under another name until it is whole.
        const std::filesystem::path draft = folder / "draft";
        std::filesystem::remove_all(draft);
        git(folder, {"clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--",
                     repository.data, draft});
        // Relative submodule addresses are resolved against this.
        const auto origin = try_git(repository.top, {"config", "remote.origin.url"});
        git(draft, {"config", "remote.origin.url", origin.value_or(repository.top)});
        std::filesystem::rename(draft, top_);
    }
    std::filesystem::remove(top_ / ".git/index.lock"); // of an interrupted checkout
}

std::optional<std::string> Worktree::build(const std::string& hash, const std::string& command) {
    try {
        remove_departing_submodules(top_, hash);
        git(top_, {"checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", hash});
        update_submodules(top_, repository_.data);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    std::filesystem::create_directories(working_folder());
    if (command.empty())
        return std::nullopt;
    const Descriptor nothing(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null"));
    const Descriptor log(
        checked(open(build_log_.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                "create " + build_log_.string()));
    Child builder({.command = {"/bin/sh", "-c", command},
                   .directory = working_folder(),
                   .input = nothing.get(),
                   .output = log.get(),
                   .error = log.get(),
                   .own_group = true});
    scratch_.guard_group(builder.id());
    const int status = builder.wait();
    scratch_.guard_group(0);
    if (status == 0)
        return std::nullopt;
    return fmt::format("the build ended with {}\n{}", describe_status(status), tail_of(log));
}

std::vector<std::string> Worktree::borrow(const std::vector<std::string>& paths) const {
    std::vector<std::string> borrowed;
    for (const std::string& path : paths) {
        const std::filesystem::path inside = (repository_.prefix / path).lexically_normal();
        std::error_code absent;
        if (path.empty() || inside.is_absolute() || *inside.begin() == ".." ||
            !std::filesystem::exists(repository_.top / inside, absent) ||
            std::filesystem::exists(top_ / inside, absent))
            continue;
        std::filesystem::create_directories((top_ / inside).parent_path());
        std::filesystem::copy(repository_.top / inside, top_ / inside,
                              std::filesystem::copy_options::recursive);
        borrowed.push_back(path);
    }
    return borrowed;
}

} // namespace mpirepro
