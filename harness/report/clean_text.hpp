// Undoes what mail, editors and terminals did to a report, once for all formats.
#pragma once

#include <string>
#include <string_view>

namespace mpirepro {

// One line with single spaces between its words, so that no parser depends on where lines were
// wrapped or joined. Bytes outside ASCII pass through: no format gives them a meaning.
std::string clean_text(std::string_view pasted);

// A step of cleaning that has a file of its own. Text that is not HTML stays as it is.
void remove_html(std::string& text);

} // namespace mpirepro
