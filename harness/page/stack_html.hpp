// Stacks and source lines as markup.
#pragma once

#include "page/html.hpp"
#include "page/timeline.hpp"

namespace mpirepro::page {

// A frame opens to its source lines, if those are known. `open` does so from the start; by default
// that is the first frame that has any.
Html stack_html(const Stack& stack, const SourceLines& source, const Frame* open = nullptr);

Html table_html(const char* style, const Table& table);

} // namespace mpirepro::page
