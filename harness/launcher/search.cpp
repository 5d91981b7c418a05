// One `mpirepro explore` of the job that the launcher was given.
#include "launcher/search.hpp"

#include "base/streams.hpp"
#include "process/installation.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <wordexp.h>

namespace mpirepro::launcher {
namespace {

constexpr const char* second_search_folder = "expecting-exit";

std::string variable_or(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != 0 ? value : fallback;
}

std::vector<std::string> options_from_environment() {
    wordexp_t split{};
    if (wordexp(variable_or("MPIREPRO_OPTIONS", "").c_str(), &split, WRDE_NOCMD) != 0)
        throw std::runtime_error("MPIREPRO_OPTIONS cannot be split into words. Quote it as for a "
                                 "shell, without command substitution");
    std::vector<std::string> options(split.we_wordv, split.we_wordv + split.we_wordc);
    wordfree(&split);

    std::string schedules = variable_or("MPIREPRO_SCHEDULES", "");
    std::string seconds = variable_or("MPIREPRO_TIME", "");
    // Less than explore's own, since a suite has many tests, each with a time limit.
    if (schedules.empty() && seconds.empty()) {
        schedules = "200";
        seconds = "10";
    }
    if (!schedules.empty())
        options.push_back("--schedules=" + schedules);
    if (!seconds.empty())
        options.push_back("--time=" + seconds);
    options.push_back("--jobs=" + variable_or("MPIREPRO_JOBS", "1"));
    return options;
}

// The launcher does not learn a test's name, but tests differ in their command or folder.
std::string folder_name(int ranks, const std::vector<std::string>& program) {
    const std::size_t digest = std::hash<std::string>{}(
        fmt::format("{}\n{}", std::filesystem::current_path().string(), fmt::join(program, "\n")));
    return fmt::format("{}-n{}-{:08x}", std::filesystem::path(program.front()).filename().string(),
                       ranks, static_cast<std::uint32_t>(digest));
}

Search search_in(const nlohmann::json& answer) {
    Search search{.passed = answer.at("verdict") == "pass", .text = answer.at("explanation")};
    if (answer.at("verdict") != "fail")
        return search;
    const nlohmann::json& failure = answer.at("failure");
    const std::string kind = failure.at("kind");
    const bool ends_the_job =
        kind == "exit" || kind == "assert" || kind == "signal" || kind == "sanitizer";
    search.fails_by_itself = ends_the_job && answer.at("decisions").empty();
    if (kind == "exit" && failure.at("exit_status").is_number())
        search.exit_status = failure.at("exit_status").get<std::uint8_t>();
    return search;
}

} // namespace

Searcher::Searcher(int ranks, std::vector<std::string> program, InputReplay& input)
    : options_(options_from_environment()), program_(std::move(program)),
      out_(std::filesystem::absolute(variable_or("MPIREPRO_OUT", "mpirepro-out")) /
           folder_name(ranks, program_)),
      input_(input) {
    options_.insert(options_.end(), {"-n", std::to_string(ranks)});
    // Only some launches make a second search, and an old one's result must not stand.
    std::filesystem::remove_all(out_ / second_search_folder);
}

Search Searcher::search(std::optional<int> expected_exit) {
    std::vector<std::string> command{installation_root() / "bin/mpirepro", "explore", "--json"};
    command.insert(command.end(), options_.begin(), options_.end());
    command.insert(command.end(), {"--out", expected_exit ? out_ / second_search_folder : out_});
    if (expected_exit)
        command.push_back(fmt::format("--expect-exit={}", *expected_exit));
    command.emplace_back("--");
    command.insert(command.end(), program_.begin(), program_.end());

    const Descriptor output = file_in_memory();
    const Descriptor remarks = file_in_memory();
    const int status =
        input_.run({.command = command, .output = output.get(), .error = remarks.get()});
    const auto answer = nlohmann::json::parse(content_of(output), nullptr, false);
    if (answer.contains("error"))
        throw std::runtime_error(answer.value("explanation", "") +
                                 answer.at("error").get<std::string>());
    if (!answer.contains("verdict"))
        throw std::runtime_error(fmt::format("mpirepro ended with {} and gave no verdict\n{}",
                                             describe_status(status), content_of(remarks)));
    Search search = search_in(answer);
    search.text += content_of(remarks);
    return search;
}

} // namespace mpirepro::launcher
