// Patterns, sections and numbers, on top of RE2.
#include "report/scan.hpp"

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

int decimal_or_zero(std::string_view digits) {
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

std::optional<std::uint64_t> hexadecimal(std::string_view digits) {
    std::uint64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ec != std::errc{})
        return std::nullopt;
    return number;
}

} // namespace mpirepro
