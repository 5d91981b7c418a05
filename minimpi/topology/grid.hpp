// A Cartesian grid, whose ranks run fastest along the last dimension.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace minimpi {

struct Grid {
    struct Dimension {
        int length;
        bool periodic;
    };
    std::vector<Dimension> dimensions;

    int size() const;
    // Fails with MPI_ERR_RANK for a rank outside the grid.
    std::vector<int> coordinates_of(int rank) const;
    // Fails with MPI_ERR_ARG beyond the end of a dimension that is not periodic.
    int rank_at(std::span<const int> coordinates) const;
    // MPI_PROC_NULL beyond such an end.
    int shifted(int rank, std::size_t axis, std::int64_t distance) const;
    // For each dimension, the rank below and then the rank above.
    std::vector<int> neighbours_of(int rank) const;
};

// Checks the lengths, and that the grid has at most `ranks_max` ranks.
Grid checked_grid(std::span<const int> lengths, std::span<const int> periodic, int ranks_max);

// Replaces the zeros among `lengths`, longest first, so that the product is `ranks` and the longest
// and shortest of the new lengths are as close as can be.
void balance_dimensions(int ranks, std::span<int> lengths);

} // namespace minimpi
