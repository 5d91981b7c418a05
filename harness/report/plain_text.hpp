// The first half of cleaning: from bytes as they were saved to the text that a reader saw.
#pragma once

#include <string>
#include <string_view>

namespace mpirepro {

// Gives a long input piece by piece, so that no second copy of all of it is made.
class PlainText {
public:
    explicit PlainText(std::string_view pasted);

    bool at_end() const { return rest_.empty(); }

    // Without colour codes, HTML and Markdown's escapes. Bytes outside ASCII pass through: no
    // format gives them a meaning.
    std::string next_piece();

private:
    std::string_view rest_;
    const char* wide_encoding_ = nullptr;
    std::string unfinished_line_;
};

// The steps that have files of their own. Each leaves a text without its mess as it is.
void remove_html(std::string& text);
void join_folded_lines(std::string& text);

} // namespace mpirepro
