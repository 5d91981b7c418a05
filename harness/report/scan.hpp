// What all parsers use to take text apart in linear time.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace mpirepro {

// The whole match, then its groups. All are empty if nothing matched.
struct PatternMatch : std::array<std::string_view, 6> {
    explicit operator bool() const { return front().data() != nullptr; }
};

// An RE2 expression over bytes, so that text in any encoding can be searched.
class Pattern {
public:
    explicit Pattern(const std::string& expression);
    PatternMatch find(std::string_view text) const;

    // These two are several times faster, as they take no groups.
    bool occurs_in(std::string_view text) const;
    std::size_t prefix_length(std::string_view text) const; // 0 unless the text opens with it

private:
    std::shared_ptr<const re2::RE2> expression_;
};

struct Section {
    std::size_t position; // of the heading in the text
    PatternMatch heading;
    std::string_view body; // up to the next heading
};

// Cuts the text at each match of a pattern that cannot match the empty string.
std::vector<Section> sections(std::string_view text, const Pattern& heading);

// `part` lies inside the text.
inline std::string_view up_to(std::string_view text, std::string_view part) {
    return text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
}

// The text up to the first match, and at most so many bytes, without blanks at its ends.
std::string_view text_before(std::string_view text, const Pattern& end, std::size_t bytes_max);
std::string_view trimmed(std::string_view text);
std::string_view last_bytes(std::string_view text, std::size_t count);
std::string_view last_word(std::string_view text);

std::optional<int> decimal(std::string_view digits);
int decimal_or_zero(std::string_view digits);
std::optional<std::uint64_t> hexadecimal(std::string_view digits); // without 0x

} // namespace mpirepro
