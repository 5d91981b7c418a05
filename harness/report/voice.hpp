// What one process wrote, taken out of a text in which several write at once.
#pragma once

#include "report/scan.hpp"

namespace mpirepro {

// One line with single spaces between its words, so that no parser depends on where lines were
// wrapped or joined.
class Voice {
public:
    struct Origin {
        std::size_t position; // in the text that the words came from
        std::optional<int> rank;
    };

    void append(std::string_view words, Origin origin);
    std::string_view text() const { return text_; }
    Origin origin_of(std::size_t position) const;

private:
    struct Part {
        std::size_t start;
        Origin origin;
    };
    std::string text_;
    std::vector<Part> parts_;
};

struct TaggedVoice {
    std::string_view writer;
    Voice voice;
};

// For tools that open each line with a tag, whose first group names the writer.
std::vector<TaggedVoice> voices_by_tag(std::string_view text, const Pattern& tag);

} // namespace mpirepro
