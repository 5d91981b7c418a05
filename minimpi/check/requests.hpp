// The life cycle of requests.
#pragma once

namespace minimpi::check {

void report_unfinished_operations();

} // namespace minimpi::check
