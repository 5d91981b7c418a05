// The steps of cleaning, in their order.
#include "report/clean_text.hpp"

#include <algorithm>
#include <array>
#include <re2/re2.h>

namespace mpirepro {
namespace {

// Logs hold stray zero bytes. Without them, the ASCII in a UTF-16 file is plain text too.
void remove_zero_bytes(std::string& text) {
    std::erase(text, '\0');
}

// After another byte outside ASCII, 0xA0 is part of a UTF-8 letter.
void replace_no_break_spaces(std::string& text) {
    static const RE2 spaces(R"(([\x00-\x7F])(?:\xC2?\xA0)+)", RE2::Latin1);
    RE2::GlobalReplace(&text, spaces, R"(\1 )");
}

void join_lines(std::string& text) {
    std::ranges::replace_if(
        text, [](char letter) { return letter >= '\t' && letter <= '\r'; }, ' ');
    const auto both_blank = [](char one, char other) { return one == ' ' && other == ' '; };
    text.erase(std::unique(text.begin(), text.end(), both_blank), text.end());
}

// HTML spells further no-break spaces as entities, so that step runs again after it.
constexpr std::array cleaning_steps{remove_zero_bytes, replace_no_break_spaces, remove_html,
                                    replace_no_break_spaces, join_lines};

} // namespace

std::string clean_text(std::string_view pasted) {
    std::string text(pasted);
    for (const auto step : cleaning_steps)
        step(text);
    return text;
}

} // namespace mpirepro
