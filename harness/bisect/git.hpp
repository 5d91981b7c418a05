// Runs git, and reads the user's repository without changing it.
#pragma once

#include "bisect/history.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace mpirepro {

// A command was killed, which says nothing about the repository or a commit.
class Killed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// git's standard output, without its last newline. The first throws std::runtime_error with git's
// own words if it fails.
std::string git(const std::filesystem::path& folder, const std::vector<std::string>& arguments);
std::optional<std::string> try_git(const std::filesystem::path& folder,
                                   const std::vector<std::string>& arguments);

std::vector<std::string> split(const std::string& text, char separator);

struct Repository {
    // The one that holds the current folder.
    Repository();

    std::string resolve(const std::string& revision) const;

    std::filesystem::path top;
    std::filesystem::path data;   // its .git folder
    std::filesystem::path prefix; // the current folder, from the top
};

struct Commit {
    std::string hash;
    std::string subject;
};

struct CommitRange {
    static constexpr std::size_t commits_max = 50'000;

    std::vector<Commit> commits; // numbered as in the history
    History history;
};

CommitRange commits_between(const Repository& repository, const std::string& good,
                            const std::string& bad);

} // namespace mpirepro
