// Patterns, sections and numbers, on top of RE2.
#include "report/scan.hpp"

#include <algorithm>
#include <charconv>
#include <re2/re2.h>
#include <stdexcept>

namespace mpirepro {

Pattern::Pattern(const std::string& expression)
    : expression_(std::make_shared<RE2>(expression, RE2::Latin1)) {
    if (!expression_->ok() || expression_->NumberOfCapturingGroups() >= std::ssize(PatternMatch{}))
        throw std::logic_error("unusable pattern: " + expression);
}

PatternMatch Pattern::find(std::string_view text) const {
    PatternMatch match{};
    std::array<re2::StringPiece, match.size()> groups;
    if (expression_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED,
                           groups.data(), expression_->NumberOfCapturingGroups() + 1))
        for (std::size_t index = 0; index < groups.size(); ++index)
            match[index] = {groups[index].data(), groups[index].size()};
    return match;
}

bool Pattern::occurs_in(std::string_view text) const {
    return RE2::PartialMatch({text.data(), text.size()}, *expression_);
}

std::size_t Pattern::prefix_length(std::string_view text) const {
    re2::StringPiece whole;
    return expression_->Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, &whole,
                              1)
               ? whole.size()
               : 0;
}

std::vector<Section> sections(std::string_view text, const Pattern& heading) {
    std::vector<Section> found;
    for (PatternMatch match = heading.find(text); match; match = heading.find(found.back().body)) {
        const auto position = static_cast<std::size_t>(match[0].data() - text.data());
        if (!found.empty())
            found.back().body.remove_suffix(text.size() - position);
        found.push_back({position, match, text.substr(position + match[0].size())});
    }
    return found;
}

std::string_view text_before(std::string_view text, const Pattern& end, std::size_t bytes_max) {
    text = text.substr(0, bytes_max);
    if (const auto match = end.find(text))
        text = up_to(text, match[0]);
    return trimmed(text);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view last_bytes(std::string_view text, std::size_t count) {
    return text.substr(text.size() - std::min(count, text.size()));
}

std::string_view last_word(std::string_view text) {
    constexpr std::size_t word_bytes_max = 4096;
    text = trimmed(last_bytes(text, word_bytes_max));
    return text.substr(text.rfind(' ') + 1);
}

std::optional<int> decimal(std::string_view digits) {
    int number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{})
        return std::nullopt;
    return number;
}

int decimal_or_zero(std::string_view digits) {
    return decimal(digits).value_or(0);
}

std::optional<std::uint64_t> hexadecimal(std::string_view digits) {
    std::uint64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ec != std::errc{})
        return std::nullopt;
    return number;
}

} // namespace mpirepro
