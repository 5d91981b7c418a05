// A checkout of our own, in which commits are built and tested.
#include "bisect/worktree.hpp"

#include "base/files.hpp"
#include "base/streams.hpp"

#include <fcntl.h>
#include <fmt/core.h>

namespace mpirepro {
namespace {

constexpr std::string_view submodule_mode = "160000";
// Absent while git or a build is at work. Killed, they leave locks and half-written files.
constexpr const char* settled_mark_name = "settled";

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
    : repository_(repository), top_(folder / "checkout"), build_log_(folder / "build.log"),
      settled_mark_(folder / settled_mark_name) {
    if (std::filesystem::exists(settled_mark_))
        return;
    std::filesystem::remove_all(top_);
    git(folder, {"clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--",
                 repository.data, top_});
    // Relative submodule addresses are resolved against this.
    const auto origin = try_git(repository.top, {"config", "remote.origin.url"});
    git(top_, {"config", "remote.origin.url", origin.value_or(repository.top)});
}

void Worktree::remove_with(const std::filesystem::path& folder) {
    std::filesystem::remove(folder / settled_mark_name);
    std::filesystem::remove_all(folder);
}

std::optional<std::string> Worktree::build(const std::string& hash, const std::string& command) {
    std::filesystem::remove(settled_mark_);
    std::optional<std::string> error = switch_and_build(hash, command);
    const Descriptor mark(checked(open(settled_mark_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
                                  "create " + settled_mark_.string()));
    return error;
}

std::optional<std::string> Worktree::switch_and_build(const std::string& hash,
                                                      const std::string& command) {
    try {
        remove_departing_submodules(top_, hash);
        git(top_, {"checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", hash});
        update_submodules(top_, repository_.data);
    } catch (const Killed&) {
        throw;
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    std::filesystem::create_directories(working_folder());
    if (command.empty())
        return std::nullopt;
    const Descriptor log(
        checked(open(build_log_.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                "create " + build_log_.string()));
    int status = run_build(command, log);
    if (was_killed(status)) {
        git(top_, {"clean", "-ffdxq"});
        std::filesystem::create_directories(working_folder());
        status = run_build(command, log);
    }
    if (status == 0)
        return std::nullopt;
    return fmt::format("the build ended with {}\n{}", describe_status(status), tail_of(log));
}

int Worktree::run_build(const std::string& command, const Descriptor& log) {
    const Descriptor nothing = open_null_device();
    Child builder({.command = {"/bin/sh", "-c", command},
                   .directory = working_folder(),
                   .input = nothing.get(),
                   .output = log.get(),
                   .error = log.get(),
                   .own_group = true});
    const Janitor::Guard guard(janitor_, builder);
    return builder.wait();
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
