// Sorts lines by the process that wrote them.
#include "report/clean_text.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace mpirepro {
namespace {

// A wrapped line carries its labels only on its first part. A long run without any is another
// stream: a trace, say, after lines that the program itself labelled.
void label_wrapped_parts(std::vector<LogLine>& lines) {
    constexpr std::size_t wrapped_parts_max = 12;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        if (!lines[index].fills_up_previous ||
            !lines[index - 1].labels.starts_with(lines[index].labels))
            continue;
        const auto next =
            std::span(lines).subspan(index, std::min(wrapped_parts_max, lines.size() - index));
        if (next.size() < wrapped_parts_max ||
            std::ranges::any_of(next, [](const LogLine& line) { return !line.labels.empty(); }))
            lines[index].labels = lines[index - 1].labels;
    }
}

bool has_one_writer(const std::vector<LogLine>& lines) {
    const auto longest =
        std::ranges::max_element(lines, {}, [](const LogLine& line) { return line.labels.size(); });
    return std::ranges::all_of(
        lines, [&](const LogLine& line) { return longest->labels.starts_with(line.labels); });
}

std::size_t start_of_last_label(std::string_view labels) {
    return labels.find_last_of(":]", labels.size() - 2) + 1;
}

// A bracketed rank is enough, and wrapping may have parted it from the labels before it.
std::string_view writer_of(std::string_view labels) {
    return labels.ends_with(']') ? labels.substr(start_of_last_label(labels)) : labels;
}

// "7: " is a test's number from CTest, and a rank from srun.
std::optional<int> labelled_rank(std::string_view labels, bool lone_number_is_rank) {
    if (labels.empty())
        return std::nullopt;
    const std::size_t start = start_of_last_label(labels);
    if (labels.ends_with(':') && start == 0 && !lone_number_is_rank)
        return std::nullopt;
    return decimal(labels.substr(start));
}

} // namespace

std::vector<Voice> clean_text(std::string_view plain) {
    static const Pattern ctest(R"(Test command:|Test +#\d+:|Start +\d+: )");
    static const Pattern slurm("srun|slurmstepd");
    std::string text(plain);
    std::vector<LogLine> lines = lines_without_prefixes(text);
    label_wrapped_parts(lines);
    const bool is_one_voice = has_one_writer(lines);
    const bool lone_number_is_rank =
        std::ranges::any_of(lines,
                            [](const LogLine& line) { return line.labels.ends_with(':'); }) &&
        !ctest.occurs_in(plain) && (!is_one_voice || slurm.occurs_in(plain));

    std::vector<Voice> voices;
    std::map<std::string_view, std::size_t> index_of;
    for (const LogLine& line : lines) {
        const auto [entry, is_new] = index_of.try_emplace(
            is_one_voice ? std::string_view() : writer_of(line.labels), voices.size());
        if (is_new)
            voices.emplace_back();
        voices[entry->second].append(line.words,
                                     {static_cast<std::size_t>(line.words.data() - text.data()),
                                      labelled_rank(line.labels, lone_number_is_rank)});
    }
    return voices;
}

} // namespace mpirepro
