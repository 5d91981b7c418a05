// Runs git, and reads the user's repository without changing it.
#include "bisect/git.hpp"

#include "base/streams.hpp"
#include "process/child.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <sstream>
#include <unordered_map>

namespace mpirepro {
namespace {

struct GitResult {
    int status;
    std::string output;
    std::string errors;
};

std::string text_in(const Descriptor& file) {
    std::string text = content_of(file);
    if (text.ends_with('\n'))
        text.pop_back();
    return text;
}

GitResult run_git(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    const Descriptor nothing = open_null_device();
    const Descriptor output = file_in_memory();
    const Descriptor errors = file_in_memory();
    Launch launch{.command = {"git", "-c", "core.hooksPath=/dev/null"},
                  .directory = folder,
                  .input = nothing.get(),
                  .output = output.get(),
                  .error = errors.get(),
                  .ends_with_us = true};
    std::ranges::copy(arguments, std::back_inserter(launch.command));
    const int status = Child(launch).wait();
    // git's own status is 128 also if a helper of its was killed.
    if (was_killed(status) ||
        (status != 0 && content_of(errors).find(" died of signal ") != std::string::npos))
        throw Killed(fmt::format("git {} was killed", arguments.front()));
    return {status, text_in(output), text_in(errors)};
}

} // namespace

std::string git(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    GitResult result = run_git(folder, arguments);
    if (result.status != 0)
        throw std::runtime_error(
            fmt::format("git {} failed: {}", fmt::join(arguments, " "), result.errors));
    return std::move(result.output);
}

std::optional<std::string> try_git(const std::filesystem::path& folder,
                                   const std::vector<std::string>& arguments) {
    GitResult result = run_git(folder, arguments);
    return result.status == 0 ? std::optional(std::move(result.output)) : std::nullopt;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

Repository::Repository()
    : top(git({}, {"rev-parse", "--show-toplevel"})),
      data(git({}, {"rev-parse", "--path-format=absolute", "--git-common-dir"})),
      prefix(git({}, {"rev-parse", "--show-prefix"})) {
    // Inside a hook these name the user's index and repository, and would follow us to our own.
    for (const std::string& variable : split(git({}, {"rev-parse", "--local-env-vars"}), '\n'))
        if (!variable.starts_with("GIT_CONFIG"))
            unsetenv(variable.c_str());
}

std::string Repository::resolve(const std::string& revision) const {
    const auto hash = try_git(
        top, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    if (!hash)
        throw std::runtime_error(fmt::format("'{}' is not a commit of {}", revision, top.string()));
    return *hash;
}

CommitRange commits_between(const Repository& repository, const std::string& good,
                            const std::string& bad) {
    const std::optional<std::string> base = try_git(repository.top, {"merge-base", good, bad});
    if (!base || *base == bad)
        throw std::runtime_error(
            base ? "--bad is --good or one of its ancestors. Are they swapped?"
                 : "--good and --bad have no common history. Is this a shallow clone?");
    const std::vector<std::string> lines =
        split(git(repository.top,
                  {"rev-list", "--topo-order", "--reverse", "--format=%P%x09%s",
                   fmt::format("--max-count={}", CommitRange::commits_max + 1), bad, "^" + good}),
              '\n');
    if (lines.size() > 2 * CommitRange::commits_max)
        throw std::runtime_error(fmt::format("more than {} commits lie between --good and --bad",
                                             CommitRange::commits_max));

    std::vector<Commit> commits{
        {*base, git(repository.top, {"log", "-1", "--no-show-signature", "--format=%s", *base})}};
    std::vector<std::vector<std::size_t>> parents(1);
    std::unordered_map<std::string, std::size_t> numbers;
    // Each commit has two lines: "commit HASH", and then its parents, a tab and its subject.
    for (std::size_t line = 0; line + 1 < lines.size(); line += 2) {
        const std::string& details = lines[line + 1];
        const std::size_t tab = details.find('\t');
        std::vector<std::size_t>& own = parents.emplace_back();
        for (const std::string& parent : split(details.substr(0, tab), ' '))
            if (const auto found = numbers.find(parent); found != numbers.end())
                own.push_back(found->second);
        if (own.empty())
            own.push_back(0);
        commits.push_back({lines[line].substr(lines[line].find(' ') + 1), details.substr(tab + 1)});
        numbers.emplace(commits.back().hash, commits.size() - 1);
    }
    return {std::move(commits), History(std::move(parents))};
}

} // namespace mpirepro
