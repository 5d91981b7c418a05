// The steps from bytes to plain text, in their order.
#include "report/plain_text.hpp"

#include <algorithm>
#include <array>
#include <iconv.h>
#include <re2/re2.h>
#include <system_error>

namespace mpirepro {
namespace {

constexpr std::size_t piece_bytes = std::size_t{1} << 19U;

// What is no character, such as half a surrogate pair, is left out.
std::string utf8_from(const char* encoding, std::string_view bytes) {
    iconv_t converter = iconv_open("UTF-8//IGNORE", encoding);
    if (converter == reinterpret_cast<iconv_t>(-1))
        throw std::system_error(errno, std::generic_category(), encoding);
    std::string text(2 * bytes.size(), '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return text;
}

// Logs hold stray zero bytes, where two processes wrote to one file.
void remove_zero_bytes(std::string& text) {
    std::erase(text, '\0');
}

// Also as they look once the escape byte was made visible, replaced or lost.
void remove_colour_codes(std::string& text) {
    static const RE2 codes(R"(\x1B(?:\[[0-?]*[@-~]|\(B|\][^\x07\x1B\n]*(?:\x07|\x1B\\))|)"
                           R"((?:\^\[|\\033|\\x1[bB]|\\e|\xEF\xBF\xBD|\xE2\x90\x9B)\[[\d;]*[mK]|)"
                           R"(\[\d\d?(?:;\d+)*m)",
                           RE2::Latin1);
    RE2::GlobalReplace(&text, codes, "");
}

// After another byte outside ASCII, 0xA0 is part of a UTF-8 letter.
void replace_unusual_spaces(std::string& text) {
    static const RE2 invisible(R"(\xEF\xBB\xBF|\xE2\x80\x8B)", RE2::Latin1);
    static const RE2 spaces(R"((^|[\x00-\x7F])(?:\xC2?\xA0)+)", RE2::Latin1);
    if (text.find('\xBB') != text.npos || text.find('\x8B') != text.npos)
        RE2::GlobalReplace(&text, invisible, "");
    if (text.find('\xA0') != text.npos)
        RE2::GlobalReplace(&text, spaces, R"(\1 )");
}

void remove_markdown_escapes(std::string& text) {
    static const RE2 escape(R"(\\([-_*#\[\]<>()`+.!|~=]))", RE2::Latin1);
    if (text.find('\\') != text.npos)
        RE2::GlobalReplace(&text, escape, R"(\1)");
}

// HTML spells further spaces as entities, so that step runs again after it.
constexpr std::array plain_text_steps{
    remove_zero_bytes,      replace_unusual_spaces, remove_markdown_escapes, remove_html,
    replace_unusual_spaces, remove_colour_codes,    join_folded_lines};

} // namespace

PlainText::PlainText(std::string_view pasted) : rest_(pasted) {
    if (pasted.starts_with("\xFF\xFE"))
        wide_encoding_ = "UTF-16LE";
    if (pasted.starts_with("\xFE\xFF"))
        wide_encoding_ = "UTF-16BE";
}

std::string PlainText::next_piece() {
    const std::string_view bytes = rest_.substr(0, piece_bytes);
    rest_.remove_prefix(bytes.size());
    std::string text = std::move(unfinished_line_);
    text += wide_encoding_ != nullptr ? utf8_from(wide_encoding_, bytes) : std::string(bytes);
    unfinished_line_.clear();
    // No tag, entity or code may be cut in two.
    for (const char boundary : {'\n', '<', ' '})
        if (const std::size_t cut = text.rfind(boundary);
            !at_end() && cut != text.npos && cut > text.size() / 2) {
            unfinished_line_ = text.substr(cut);
            text.resize(cut);
            break;
        }
    for (const auto step : plain_text_steps)
        step(text);
    return text;
}

} // namespace mpirepro
