// What a bisection has seen so far: one JSON object a line, the first with the format version.
#include "bisect/journal.hpp"

#include "base/files.hpp"
#include "bisect/git.hpp"
#include "report/frame_json.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) {
        out = value ? json(*value) : json();
    }
    static void from_json(const json& in, std::optional<Value>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
    }
};

namespace mpirepro {

NLOHMANN_JSON_SERIALIZE_ENUM(Observation, {{Observation::skip, "skip"},
                                           {Observation::pass, "pass"},
                                           {Observation::fail, "fail"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signature, kind, rank, exit_status, message, signal, code,
                                   address, cause, stack)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Journal::Entry, commit, observation, why_skipped, signature, ran)

namespace {

constexpr int journal_format = 1;
constexpr std::size_t journal_bytes_max = std::size_t{256} << 20U;

} // namespace

Journal::Journal(const std::filesystem::path& file)
    : path_(file), file_(checked(open(file.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                                 "open " + file.string())) {
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0)
        throw std::runtime_error(fmt::format("the same bisection is running already, in {}",
                                             file.parent_path().string()));
    // An interruption may have cut the last line short.
    std::string text = read_file(file, journal_bytes_max);
    text.erase(text.rfind('\n') + 1);
    checked(ftruncate(file_.get(), static_cast<off_t>(text.size())), "write " + file.string());
    const nlohmann::json heading{{"format", journal_format}};
    const std::vector<std::string> lines = split(text, '\n');
    try {
        if (lines.empty())
            write_line(heading.dump());
        else if (nlohmann::json::parse(lines.front()) != heading)
            throw std::runtime_error(
                fmt::format("{} has another format than {}", file.string(), journal_format));
        for (std::size_t line = 1; line < lines.size(); ++line)
            entries_.push_back(nlohmann::json::parse(lines[line]).get<Entry>());
    } catch (const nlohmann::json::exception& error) {
        throw std::runtime_error(fmt::format("{} is damaged; remove it to start again: {}",
                                             file.string(), error.what()));
    }
}

void Journal::append(const Entry& entry) {
    write_line(
        nlohmann::json(entry).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    entries_.push_back(entry);
}

void Journal::write_line(const std::string& line) {
    const std::string text = line + "\n";
    for (std::size_t written = 0; written < text.size();)
        written += static_cast<std::size_t>(
            checked(write(file_.get(), text.data() + written, text.size() - written),
                    "write " + path_.string()));
}

} // namespace mpirepro
