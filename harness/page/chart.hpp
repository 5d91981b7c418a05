// Makes a chart of the selected part of a course.
#pragma once

#include "page/labels.hpp"
#include "page/selection.hpp"

namespace mpirepro::page {

Chart chart_of(const Course& course, const Selection& selection, Labels& labels);

} // namespace mpirepro::page
