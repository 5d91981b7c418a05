// Gives each step of a course its row: as high as what it depends on allows.
#include "page/course.hpp"

namespace mpirepro::page {
namespace {

bool is_cause(const Link& link) {
    return link.kind != ArrowKind::wait;
}

class RowGiver {
public:
    explicit RowGiver(const Course& course)
        : steps_(course.steps), rows_(steps_.size()), causes_(steps_.size()),
          is_placed_(steps_.size()), begins_apart_(steps_.size()),
          // Where the order of threads decides, steps that share nothing keep their order too.
          keeps_order_(std::ranges::count(steps_, StepKind::pause, &CourseStep::kind) > 0) {
        for (const Link& link : course.links)
            if (is_cause(link)) {
                causes_[link.to].push_back(link.from);
                begins_apart_[link.from] = true;
            }
        std::map<int, std::size_t> latest_of_rank;
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            const auto [latest, is_first] =
                latest_of_rank.try_emplace(steps_[index].thread.rank(), index);
            const std::size_t earlier = std::exchange(latest->second, index);
            if (steps_[earlier].ended > steps_[index].began && !is_first)
                begins_apart_[earlier] = true;
        }
        for (std::size_t index = 0; index < steps_.size(); ++index)
            if (steps_[index].band && !begins_apart_[index])
                bands_[*steps_[index].band].push_back(index);
    }

    std::vector<Rows> give() {
        std::map<std::pair<std::size_t, bool>, std::size_t>
            turns; // by position, and whether it ends
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            const CourseStep& step = steps_[index];
            const bool depends = !causes_[index].empty() || finishes_collective(step);
            if (begins_apart_[index] || !depends)
                turns[{step.began, false}] = index;
            if (depends)
                turns[{step.ended, true}] = index;
        }
        for (const auto& [when, index] : turns) {
            const CourseStep& step = steps_[index];
            if (!when.second)
                place({index}, first_free_row(index));
            else if (begins_apart_[index])
                end(index);
            else if (!is_placed_[index])
                place_together(step.band ? bands_[*step.band] : std::vector{index});
        }
        return std::move(rows_);
    }

private:
    static bool finishes_collective(const CourseStep& step) {
        return std::ranges::count(step.finished, Operation::Kind::collective, &Operation::kind) > 0;
    }

    std::size_t first_free_row(std::size_t index) {
        const CourseStep& step = steps_[index];
        const bool comes_last = keeps_order_ || step.is_after_failure;
        return std::max(next_row_[step.thread.rank()],
                        !comes_last    ? 0
                        : keeps_order_ ? std::max(latest_row_, row_after_failure_)
                                       : row_after_failure_);
    }

    std::size_t row_below_causes(std::size_t index) {
        std::size_t row = 0;
        for (const std::size_t cause : causes_[index])
            if (is_placed_[cause])
                row = std::max(row, rows_[cause].first + 1);
        for (const Operation& operation : steps_[index].finished)
            if (operation.kind == Operation::Kind::collective)
                row = std::max(row, collective_row_[operation.context]);
        return row;
    }

    void occupy(std::size_t index, std::size_t row) {
        rows_[index].last = row;
        next_row_[steps_[index].thread.rank()] = row + 1;
        latest_row_ = std::max(latest_row_, row);
    }

    void place(const std::vector<std::size_t>& indices, std::size_t row) {
        for (const std::size_t index : indices) {
            is_placed_[index] = true;
            rows_[index].first = row;
            occupy(index, row);
            for (const Operation& operation : steps_[index].started)
                if (operation.kind == Operation::Kind::collective)
                    collective_row_[operation.context] =
                        std::max(collective_row_[operation.context], row);
            if (steps_[index].kind == StepKind::failure && row_after_failure_ == 0)
                row_after_failure_ = row + 1;
        }
    }

    void place_together(const std::vector<std::size_t>& indices) {
        std::size_t row = 0;
        for (const std::size_t index : indices)
            row = std::max({row, first_free_row(index), row_below_causes(index)});
        place(indices, row);
    }

    void end(std::size_t index) {
        const std::size_t row = row_below_causes(index);
        if (row > rows_[index].first)
            occupy(index, std::max(row, first_free_row(index)));
    }

    const std::vector<CourseStep>& steps_;
    std::vector<Rows> rows_;
    std::vector<std::vector<std::size_t>> causes_;
    std::vector<bool> is_placed_;
    // Something depends on its beginning. Any other step is drawn where it ends.
    std::vector<bool> begins_apart_;
    const bool keeps_order_;
    std::map<std::size_t, std::vector<std::size_t>> bands_;
    std::map<int, std::size_t> next_row_;                 // by rank
    std::map<std::uint64_t, std::size_t> collective_row_; // by context
    std::size_t latest_row_ = 0;
    std::size_t row_after_failure_ = 0;
};

} // namespace

std::vector<Rows> rows_of(const Course& course) {
    return RowGiver(course).give();
}

} // namespace mpirepro::page
