// The part of the page about one failure.
#pragma once

#include "page/html.hpp"
#include "result/result.hpp"

namespace mpirepro::page {

// Without `with_timeline` it has only what the terminal showed, and the schedule.
Html failure_html(const FailureRecord& failure, const std::string& id, bool with_timeline);

// Text that opens on a click. Nothing if it is empty.
Html folded_text_html(std::string_view summary, std::string_view text, bool open = false);

} // namespace mpirepro::page
