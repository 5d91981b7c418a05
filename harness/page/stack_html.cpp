// Stacks and source lines as markup.
#include "page/stack_html.hpp"

#include "explore/wording.hpp"

namespace mpirepro::page {
namespace {

// Every step has its stack, so these bound the size of the page.
constexpr int excerpts_max = 5;
constexpr std::size_t frames_listed_max = 32;

Html excerpt_html(const Frame& frame, const SourceLines& source) {
    const auto file = source.find(frame.file);
    if (file == source.end() || frame.line <= 0 || !file->second.contains(frame.line))
        return {};
    Html lines;
    for (auto line = file->second.lower_bound(frame.line - lines_around);
         line != file->second.end() && line->first - lines_around <= frame.line; ++line)
        lines.add(line->first == frame.line ? "<mark><i>{}</i>{}</mark>"
                                            : "<span><i>{}</i>{}</span>",
                  line->first, line->second);
    return Html(R"(<pre class="source">{}</pre>)", lines);
}

} // namespace

Html stack_html(const Stack& stack, const SourceLines& source, const Frame* open) {
    Html frames;
    int excerpts = 0;
    for (const Frame& frame : std::span(stack).first(std::min(stack.size(), frames_listed_max))) {
        const Html label(R"(<b>{}</b> <span title="{}">{}</span>)",
                         frame.function.empty() ? "?" : frame.function, frame.file,
                         source_of(frame));
        const bool is_open = open != nullptr ? frame == *open : excerpts == 0;
        const Html excerpt =
            is_open || excerpts < excerpts_max ? excerpt_html(frame, source) : Html();
        if (excerpt.empty()) {
            frames.add("<li>{}</li>", label);
            continue;
        }
        ++excerpts;
        frames.add("<li><details{}><summary>{}</summary>{}</details></li>", is_open ? " open" : "",
                   label, excerpt);
    }
    if (stack.size() > frames_listed_max)
        frames.add("<li>and {}</li>", count_of(stack.size() - frames_listed_max, "more frame"));
    return frames.empty() ? Html() : Html(R"(<ol class="stack">{}</ol>)", frames);
}

Html table_html(const char* style, const Table& table) {
    Html rows;
    for (const std::vector<std::string>& row : table) {
        Html cells;
        for (const std::string& cell : row)
            cells.add("<td>{}</td>", cell);
        rows.add("<tr>{}</tr>", cells);
    }
    return rows.empty() ? Html() : Html(R"(<table class="{}">{}</table>)", style, rows);
}

} // namespace mpirepro::page
