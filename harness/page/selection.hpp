// Chooses what a chart shows: a small run whole, and of any other the part that explains it.
#pragma once

#include "page/course.hpp"

namespace mpirepro::page {

struct Selection {
    std::set<ThreadId> lanes;
    std::set<std::size_t> steps;
};

// The failure and the choices, those at `differences` first, and the steps that led to them.
Selection select_failing(const Course& course, const std::vector<Place>& differences);

// The same stretch of the passing run.
Selection select_passing(const Course& course, const std::vector<Place>& differences,
                         const Course& failing, const Selection& of_failing);

} // namespace mpirepro::page
