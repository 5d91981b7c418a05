// The second half of cleaning: undoes what mail, CI systems and launchers did to the lines.
#pragma once

#include "report/voice.hpp"

namespace mpirepro {

// A voice for each rank that a launcher labelled, and one for the rest.
std::vector<Voice> clean_text(std::string_view plain);

struct LogLine {
    std::string_view words;
    std::string labels; // outermost first, each ended by its style: "7:" for CTest, then "1]"
    bool fills_up_previous = false; // its first word would not have fitted on the line before
};

// The step that has a file of its own. It blanks out parts of the text, and moves none.
std::vector<LogLine> lines_without_prefixes(std::string& text);

} // namespace mpirepro
