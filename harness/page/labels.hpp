// The words on the steps of a chart, with names and numbers that hold in both runs.
#pragma once

#include "page/course.hpp"

namespace mpirepro::page {

// "rank 0's MPI_Recv from any rank, tag 1 (ring.c:9) matched rank 2".
std::string sentence_about(const Decision& decision, const CourseStep& step, const RunResult& run);

// The frame that a failure is best looked at in: the program's own, unless MPI is `under_test`.
Frame telling_frame(const Stack& stack, bool mpi_is_under_test);

class Labels {
public:
    // Numbers the failing run's decisions in their order, and then the other differences.
    Labels(const RunResult& failing, std::vector<Place> differences, bool mpi_is_under_test);

    // Without its position in the chart.
    Step step_for(const CourseStep& step, const RunResult& run);

    int number_of(const Place& place);
    bool differs(const Place& place) const;

private:
    std::string name_of_object(const CourseStep& step);
    std::vector<std::string> details_of(const CourseStep& step);

    std::vector<Place> differences_;
    bool mpi_is_under_test_;
    std::map<Place, int> numbers_;
    // By rank, kind and address: all ranks have the same addresses.
    std::map<std::pair<int, std::string>, std::vector<std::uint64_t>> objects_;
};

} // namespace mpirepro::page
