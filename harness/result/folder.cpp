// Keeps results in a folder that many tests and machines may share, and finds them again.
#include "result/folder.hpp"

#include "base/files.hpp"
#include "result/fingerprints.hpp"
#include "result/result_file.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace mpirepro {
namespace {

constexpr std::string_view result_extension = ".result";
constexpr std::size_t readable_name_bytes_max = 60;

std::string digest_of(const std::vector<Fact>& facts, std::size_t digits) {
    std::string text;
    for (const Fact& fact : facts)
        text += fmt::format("{} {} {}\n", fact.name, fact.value.size(), fact.value);
    return fingerprint_of(text).substr(0, digits);
}

// "ring-1a2b3c4d5e6f-". CI systems refuse or skip artifacts with some characters in their names.
std::string prefix_of_subject(const Result& result, const std::filesystem::path& folder) {
    std::string name = result.name.substr(0, readable_name_bytes_max);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    std::vector<Fact> facts = result.subject;
    facts.push_back({"activity", std::string(name_of(result.activity))});
    // The same command in another working directory is another test.
    facts.push_back({"directory", std::filesystem::relative(".", folder)});
    return fmt::format("{}-{}-", name, digest_of(facts, 12));
}

// The other shards of its split are left, so that `report` can say that the builds differ.
bool is_outdated(const std::filesystem::path& file, const Result& newer) {
    try {
        const Result older = load_result(file);
        return !have_same_build(older, newer) &&
               (older.shard.count != newer.shard.count || older.shard == newer.shard);
    } catch (const std::runtime_error&) {
        return false; // `report` names it
    }
}

std::vector<std::filesystem::path> result_files_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
         !error && entry != end; entry.increment(error))
        // macOS puts a "._" file beside each that it archives.
        if (entry->path().extension() == result_extension && !entry->is_directory() &&
            !entry->path().filename().string().starts_with("._"))
            files.push_back(entry->path());
    if (error)
        throw std::system_error(error, "cannot read all of " + folder.string());
    if (files.empty())
        throw std::runtime_error(
            fmt::format("{} holds no {} file. explore, run, replay and watch leave them in --out",
                        folder.string(), result_extension));
    std::ranges::sort(files);
    return files;
}

} // namespace

std::filesystem::path save_result(const Result& result, const std::filesystem::path& folder) {
    create_folder(folder);
    const std::string prefix = prefix_of_subject(result, folder);
    const Shard& shard = result.shard;
    const std::string same_search = prefix + digest_of(result.search, 8);
    const std::string part =
        shard.count > 1 ? fmt::format("-shard-{}-of-{}", shard.number, shard.count) : "";
    std::filesystem::path file =
        folder / fmt::format("{}{}{}", same_search, part, result_extension);
    for (const std::filesystem::path& other : std::filesystem::directory_iterator(folder)) {
        const std::string name = other.filename();
        if (name.starts_with(prefix) && name.ends_with(result_extension) &&
            !name.starts_with(same_search) && is_outdated(other, result))
            std::filesystem::remove(other);
    }
    replace_file(file, text_of(result));
    return file;
}

std::vector<Result> load_results(const std::vector<std::filesystem::path>& paths) {
    std::vector<Result> results;
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& path : paths) {
        std::error_code left_to_reading;
        for (const std::filesystem::path& file :
             is_directory(path, left_to_reading) ? result_files_in(path) : std::vector{path}) {
            const std::filesystem::path real = canonical(file, left_to_reading);
            if (real.empty() || seen.insert(real).second)
                results.push_back(load_result(file));
        }
    }
    return results;
}

} // namespace mpirepro
