// Draws the failing run, and the passing one beside it.
#pragma once

#include "page/html.hpp"
#include "page/timeline.hpp"

namespace mpirepro::page {

// The ids in the markup begin with `id`.
Html charts_html(const Timeline& timeline, const std::string& id);

// What all charts of a page refer to.
Html arrowheads_html();

Html badge_html(int choice, bool differs);

} // namespace mpirepro::page
