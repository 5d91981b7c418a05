// Joins the lines that a terminal cut at a fixed column, in mid-word.
#include "report/plain_text.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace mpirepro {
namespace {

constexpr std::array<std::size_t, 4> usual_widths{80, 100, 120, 132};
constexpr std::size_t usual_word_bytes = 8;

// Empty if any is longer than a terminal is wide.
std::vector<std::string_view> narrow_lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        std::string_view line = text.substr(start, end - start);
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (line.size() > usual_widths.back())
            return {};
        lines.push_back(line);
    }
    return lines;
}

// Lines open alike, with a prefix or a frame's number. The rest of a folded one does not.
bool may_go_on_in(std::string_view line, std::string_view next) {
    constexpr std::size_t opening_bytes = 2;
    return !next.empty() && line.substr(0, opening_bytes) != next.substr(0, opening_bytes);
}

// Wrapping between words leaves far more lines nearly full than full.
bool is_folded(const std::vector<std::string_view>& lines, std::size_t width) {
    std::size_t full = 0;
    std::size_t against = 0;
    for (std::size_t index = 0; index + 1 < lines.size(); ++index)
        if (lines[index].size() == width)
            ++(may_go_on_in(lines[index], lines[index + 1]) ? full : against);
        else if (lines[index].size() + usual_word_bytes > width)
            ++against;
    return full >= 2 && 3 * full > 2 * against;
}

} // namespace

void join_folded_lines(std::string& text) {
    const std::vector<std::string_view> lines = narrow_lines_of(text);
    if (lines.empty())
        return;
    const std::size_t width = std::ranges::max(lines, {}, &std::string_view::size).size();
    if (std::ranges::count(usual_widths, width) == 0 || !is_folded(lines, width))
        return;
    std::string joined;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        joined += lines[index];
        if (lines[index].size() < width || index + 1 == lines.size() ||
            !may_go_on_in(lines[index], lines[index + 1]))
            joined += '\n';
    }
    text = std::move(joined);
}

} // namespace mpirepro
