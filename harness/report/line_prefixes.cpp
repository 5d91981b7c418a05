// Takes timestamps, quote marks and labels off the lines, also where the line ends were lost.
#include "report/clean_text.hpp"

#include <algorithm>
#include <set>

namespace mpirepro {
namespace {

constexpr std::size_t prefixes_max = 12;
constexpr std::size_t joined_line_bytes_min = 160;
constexpr std::size_t lost_line_ends_min = 3;
constexpr std::size_t usual_line_bytes_max = 300;
constexpr std::size_t look_back_bytes = 400;

// From Open MPI's --tag-output: [1,0]<stdout>:, and from version 5 on [job@1,0]<stdout>:.
constexpr std::string_view output_tag =
    R"(\[[\w@.-]+,\d+\](?:\[[\w.:-]+\])?<std(?:out|err|diag)>:)";

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

void blank_timestamps(std::string& text) {
    static const std::string clock = R"(\d\d:\d\d:\d\d(?:[.,]\d+)?)";
    static const Pattern timestamp(R"(\[?\d{4}[-/]\d\d[-/]\d\d(?:T|\s))" + clock +
                                   R"((?:Z(?: \d\d[OE]\+?)?|[+-]\d\d:?\d\d)?\]?|)" +
                                   R"(\[?(?:[A-Z][a-z][a-z]\s+){1,2}\d\d?\s+)" + clock +
                                   R"((?:\s+(?:19|20)\d\d)?\]?|\[)" + clock + R"(\]|(?:^|[ \n]))" +
                                   clock + " ");
    for (std::string_view rest = text; const auto match = timestamp.find(rest);) {
        auto start = text.begin() + (match[0].data() - text.data());
        const auto end = start + std::ssize(match[0]);
        // GitHub's command line puts the job and the step first, each ended by a tab.
        if (start != text.begin() && start[-1] == '\t') {
            const std::string_view before = last_bytes({text.begin(), start}, look_back_bytes);
            start -= std::ssize(before.substr(before.rfind('\n') + 1));
        }
        std::replace_if(start, end, [](char letter) { return letter != '\n'; }, ' ');
        rest = {end, text.end()};
    }
}

// "vector<list<int> >" may be wrapped before its last bracket, which is then no quote mark.
bool ends_inside_template(std::string_view before) {
    before = trimmed(last_bytes(before, look_back_bytes));
    if (!before.ends_with('>'))
        return false;
    int depth = 0;
    for (auto letter = before.rbegin(); letter != before.rend() && depth <= 0; ++letter)
        depth += int{*letter == '<'} - int{*letter == '>'};
    return depth > 0;
}

// The formats have their own "[10]" and "3:", which follow certain words.
bool expects_number(std::string_view before) {
    static const Pattern word(
        R"((?:\S*(?::\d+|print_backtrace)\]|\S*ERROR:|Thread|line|rank|node|task|Start)$)");
    return word.prefix_length(last_word(before)) > 0;
}

bool is_in_assertion(std::string_view before) {
    before = last_bytes(before, look_back_bytes);
    const std::size_t start = before.rfind("ssertion `");
    return start != before.npos && before.find(" failed", start) == before.npos &&
           !trimmed(before).ends_with('\'') && !trimmed(before).ends_with('`');
}

bool expects_angle_bracket(std::string_view before) {
    return ends_inside_template(before) || is_in_assertion(before);
}

enum PrefixStyle : std::uint8_t { quote_mark, bracketed_number, number_and_colon, prefix_styles };

struct PrefixWord {
    std::string_view word;
    PrefixStyle style;
};

PrefixStyle prefix_style_of(std::string_view word, std::string_view before) {
    if (word.find_first_not_of('>') == word.npos)
        return expects_angle_bracket(before) ? prefix_styles : quote_mark;
    const bool is_bracketed = word.starts_with('[') && word.ends_with(']');
    if (!is_bracketed && !word.ends_with(':'))
        return prefix_styles;
    word = word.substr(is_bracketed ? 1 : 0, word.size() - (is_bracketed ? 2 : 1));
    if (word.empty() || !std::ranges::all_of(word, is_digit) || expects_number(before))
        return prefix_styles;
    return is_bracketed ? bracketed_number : number_and_colon;
}

// Prefixes come often, close together, and again and again the same.
bool opened_lines(const std::vector<PrefixWord>& words, PrefixStyle style) {
    std::vector<std::string_view> found;
    for (const PrefixWord& word : words)
        if (word.style == style)
            found.push_back(word.word);
    return found.size() >= lost_line_ends_min &&
           static_cast<std::size_t>(found.back().data() - found.front().data()) <=
               (found.size() - 1) * usual_line_bytes_max &&
           2 * std::set(found.begin(), found.end()).size() <= found.size();
}

// Where a line holds many quote marks or labels, it was many lines.
std::vector<std::size_t> lost_line_starts(std::string_view line) {
    std::vector<PrefixWord> words;
    for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
        end = std::min(line.find(' ', start), line.size());
        const std::string_view word = line.substr(start, end - start);
        if (word.empty())
            continue;
        if (const auto style = prefix_style_of(word, line.substr(0, start)); style != prefix_styles)
            words.push_back({word, style});
    }
    for (const PrefixStyle style : {quote_mark, bracketed_number, number_and_colon})
        if (!opened_lines(words, style))
            std::erase_if(words, [&](const PrefixWord& word) { return word.style == style; });
    // Different prefixes that follow each other open the same line.
    std::vector<std::size_t> starts;
    std::size_t previous_end = 0;
    std::set<std::string_view> on_line;
    for (const auto& [word, style] : words) {
        const auto start = static_cast<std::size_t>(word.data() - line.data());
        if (line.find_first_not_of(' ', previous_end) < start || on_line.contains(word)) {
            starts.push_back(start);
            on_line.clear();
        }
        on_line.insert(word);
        previous_end = start + word.size();
    }
    return starts;
}

class LineReader {
public:
    explicit LineReader(std::string_view text) {
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find('\n', start), text.size());
            read_printed_line(text.substr(start, end - start));
        }
    }

    // Text that was wrapped has no line with two words that is longer than the wrapping width.
    // Codes and entities that were counted then, or added later, make that width inexact.
    std::vector<LogLine> finish() && {
        for (std::size_t index = 0; index < lines_.size(); ++index)
            lines_[index].fills_up_previous = 2 * needed_widths_[index] > width_;
        return std::move(lines_);
    }

private:
    void read_printed_line(std::string_view line) {
        const std::size_t first = lines_.size();
        std::size_t start = 0;
        if (line.size() >= joined_line_bytes_min)
            for (const std::size_t next : lost_line_starts(line)) {
                read_line(line.substr(start, next - start));
                start = next;
            }
        read_line(line.substr(start));
        needed_widths_.resize(lines_.size());
        if (lines_.size() == first)
            return;
        const std::string_view words = lines_[first].words;
        needed_widths_[first] = previous_width_ + 1 + words.substr(0, words.find(' ')).size();
        previous_width_ = line.find_last_not_of(' ') + 1;
        if (words.find(' ') != words.npos)
            width_ = std::max(width_, previous_width_);
    }

    // Open MPI tags each write, and OpenFOAM's ranks each frame, wherever the line has got to.
    void read_line(std::string_view rest) {
        static const Pattern inner_label(std::string(output_tag) + R"(|\[\d+\] #\d)");
        std::string labels;
        while (true) {
            take_prefixes(rest, labels);
            const auto next = rest.find('[') != rest.npos && rest.size() > 1
                                  ? inner_label.find(rest.substr(1))
                                  : PatternMatch{};
            const std::string_view words = next ? up_to(rest, next[0]) : rest;
            add_line(trimmed(words), labels);
            if (!next)
                return;
            rest.remove_prefix(words.size());
            labels.resize(labels.rfind(':') + 1);
        }
    }

    void add_line(std::string_view words, const std::string& labels) {
        // Markdown's code and bold, where they enclose a whole line.
        for (const std::string_view mark : {"`", "**"})
            if (words.size() > 2 * mark.size() && words.starts_with(mark) &&
                words.ends_with(mark) && words[mark.size()] != mark[0])
                words = trimmed(words.substr(mark.size(), words.size() - 2 * mark.size()));
        if (words.empty())
            return;
        lines_.push_back({words, labels});
        if (recent_words_.size() > 4 * look_back_bytes)
            recent_words_.erase(0, recent_words_.size() - look_back_bytes);
        recent_words_.append(" ").append(last_bytes(words, look_back_bytes));
    }

    void take_prefixes(std::string_view& line, std::string& labels) {
        // From mail, Azure and GitHub, docker build and compose, and the kernel.
        static const Pattern decoration(R"(\|(?: |$)|##\[\w+\]|#\d+ \d+\.\d+ |[\w.-]+[-_]\d+ +\||)"
                                        R"(\[ *\d+\.\d+\])");
        std::size_t quotes = 0;
        for (std::size_t count = 0; count < prefixes_max && !(line = trimmed(line)).empty();
             ++count) {
            if (line[0] == '>' && (quotes < quotes_ || !expects_angle_bracket(recent_words_))) {
                ++quotes;
                line.remove_prefix(1);
            } else if (const std::size_t length = decoration.prefix_length(line))
                line.remove_prefix(length);
            else if (!take_label(line, labels))
                break;
        }
        quotes_ = quotes;
    }

    bool take_label(std::string_view& line, std::string& labels) {
        static const Pattern certain(std::string(output_tag) + R"(|\[[Rr]ank ?\d+\]:)");
        static const Pattern likely(R"((?:\[\d+\]|\d+:)(?: |$))");
        if (line[0] != '[' && !is_digit(line[0]))
            return false;
        const std::size_t likely_length = likely.prefix_length(line);
        const std::size_t length = likely_length > 0 ? likely_length : certain.prefix_length(line);
        if (length == 0)
            return false;
        const std::string_view rest = line.substr(length);
        std::string_view number = line.substr(0, line.find_first_of(line[0] == '[' ? "]" : ":"));
        number.remove_prefix(number.find_last_not_of("0123456789") + 1);
        std::string longer = labels + std::string(number) + (line[0] == '[' ? ']' : ':');
        // Open MPI 1.1 numbers its frames "[0] func:".
        if (likely_length > 0 &&
            (trimmed(rest).starts_with("func:") ||
             (!known_labels_.contains(longer) && (rest.empty() || expects_number(recent_words_)))))
            return false;
        known_labels_.insert(longer);
        labels = std::move(longer);
        line = rest;
        return true;
    }

    std::vector<LogLine> lines_;
    std::vector<std::size_t> needed_widths_; // for each line, to go on from the one before
    std::set<std::string> known_labels_;
    std::string recent_words_;
    std::size_t width_ = 0;
    std::size_t previous_width_ = 0;
    std::size_t quotes_ = 0; // of the line before
};

} // namespace

std::vector<LogLine> lines_without_prefixes(std::string& text) {
    blank_timestamps(text);
    for (char& letter : text)
        if (letter >= '\t' && letter <= '\r' && letter != '\n')
            letter = letter == '\r' ? '\n' : ' ';
    return LineReader(text).finish();
}

} // namespace mpirepro
