// Marks failures and warnings at their source lines, on GitHub Actions.
#include "output/annotations.hpp"

#include "process/run.hpp"
#include "report/quoting.hpp"
#include "result/merge.hpp"

#include <fmt/format.h>
#include <set>

namespace mpirepro {
namespace {

// The runner cuts a longer message off.
constexpr std::size_t annotation_bytes_max = 4096;

std::string variable_named(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// The rules are those of ActionCommand.cs, in GitHub's runner.
std::string percent_escaped(std::string_view text, std::string_view reserved) {
    std::string escaped;
    for (const char character : printable(valid_utf8(text.substr(0, annotation_bytes_max))))
        escaped += reserved.find(character) != std::string_view::npos
                       ? fmt::format("%{:02X}", static_cast<int>(character))
                       : std::string(1, character);
    return escaped;
}

std::string property_escaped(std::string_view text) {
    return percent_escaped(text, "%\n:,");
}

// Empty for a file of some other project. One that is not on this machine was compiled in another
// checkout, and is known by the longest end of its path that the workspace has.
std::filesystem::path path_in(const std::filesystem::path& workspace,
                              const std::filesystem::path& source) {
    std::error_code absent;
    if (const std::filesystem::path real = canonical(source, absent); !absent) {
        const std::filesystem::path inside = relative(real, workspace, absent);
        return inside.empty() || *inside.begin() == ".." ? std::filesystem::path() : inside;
    }
    const std::filesystem::path whole = source.lexically_normal().relative_path();
    for (auto start = whole.begin(); start != whole.end(); ++start) {
        std::filesystem::path end;
        std::for_each(start, whole.end(), [&](const auto& name) { end /= name; });
        if (*start != ".." && is_regular_file(workspace / end, absent))
            return end;
    }
    return {};
}

class Annotator {
public:
    explicit Annotator(std::FILE* stream) : stream_(stream) {}

    void add(std::string_view level, const std::vector<Frame>& places, std::string_view title,
             std::string_view message) {
        const std::string line =
            fmt::format("::{} {}title={}::{}\n", level, location_of(places),
                        property_escaped(title), percent_escaped(message, "%\n"));
        if (printed_.insert(line).second)
            fmt::print(stream_, "{}", line);
    }

private:
    std::string location_of(const std::vector<Frame>& places) const {
        for (const Frame& place : places)
            if (const std::string file = path_in(workspace_, place.file); !file.empty())
                return fmt::format("file={},line={},", property_escaped(file), place.line);
        return "";
    }

    std::FILE* stream_;
    std::filesystem::path workspace_ = variable_named("GITHUB_WORKSPACE");
    std::set<std::string> printed_; // each shard has the same warnings
};

} // namespace

void print_annotations(const MergedResults& merged, std::FILE* stream) {
    if (variable_named("GITHUB_ACTIONS") != "true" ||
        !variable_named("MPIREPRO_NO_ANNOTATIONS").empty())
        return;
    Annotator annotator(stream);
    for (const MergedTest& test : merged.tests) {
        for (const FailureRecord& failure : test.failures)
            if (!failure.is_expected)
                annotator.add("error", failure.places,
                              fmt::format("{}: {}", test.name, failure.headline), failure.text);
        if (const std::vector<std::string> reasons = reasons_of(test); !reasons.empty())
            annotator.add("error", {}, test.name, fmt::format("{}", fmt::join(reasons, "\n")));
        for (const Result& part : test.parts)
            for (const WarningRecord& warning : part.warnings)
                annotator.add("warning", warning.places, test.name, warning.message);
    }
}

} // namespace mpirepro
