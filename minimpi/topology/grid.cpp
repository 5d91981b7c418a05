// Between ranks and coordinates.
#include "topology/grid.hpp"

#include "core/error.hpp"

#include <mpi.h>
#include <optional>

namespace minimpi {
namespace {

std::optional<int> position_along(Grid::Dimension dimension, std::int64_t coordinate) {
    const auto wrapped =
        static_cast<int>((coordinate % dimension.length + dimension.length) % dimension.length);
    return dimension.periodic || wrapped == coordinate ? std::optional(wrapped) : std::nullopt;
}

} // namespace

int Grid::size() const {
    int ranks = 1;
    for (const Dimension& dimension : dimensions)
        ranks *= dimension.length;
    return ranks;
}

std::vector<int> Grid::coordinates_of(int rank) const {
    if (rank < 0 || rank >= size())
        fail(MPI_ERR_RANK, "rank %d is not in a grid of %d", rank, size());
    std::vector<int> coordinates(dimensions.size());
    for (std::size_t axis = dimensions.size(); axis-- > 0; rank /= dimensions[axis].length)
        coordinates[axis] = rank % dimensions[axis].length;
    return coordinates;
}

int Grid::rank_at(std::span<const int> coordinates) const {
    int rank = 0;
    for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
        const auto position = position_along(dimensions[axis], coordinates[axis]);
        if (!position)
            fail(MPI_ERR_ARG, "the coordinate %d is outside dimension %zu, which is not periodic",
                 coordinates[axis], axis);
        rank = rank * dimensions[axis].length + *position;
    }
    return rank;
}

int Grid::shifted(int rank, std::size_t axis, std::int64_t distance) const {
    std::vector<int> coordinates = coordinates_of(rank);
    const auto position = position_along(dimensions[axis], coordinates[axis] + distance);
    if (!position)
        return MPI_PROC_NULL;
    coordinates[axis] = *position;
    return rank_at(coordinates);
}

std::vector<int> Grid::neighbours_of(int rank) const {
    std::vector<int> neighbours;
    for (std::size_t axis = 0; axis < dimensions.size(); ++axis)
        for (const int distance : {-1, 1})
            neighbours.push_back(shifted(rank, axis, distance));
    return neighbours;
}

Grid checked_grid(std::span<const int> lengths, std::span<const int> periodic, int ranks_max) {
    Grid grid;
    std::int64_t ranks = 1;
    for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
        if (lengths[axis] <= 0)
            fail(MPI_ERR_DIMS, "dimension %zu has length %d", axis, lengths[axis]);
        if (ranks *= lengths[axis]; ranks > ranks_max)
            fail(MPI_ERR_ARG, "the grid does not fit in a communicator of %d", ranks_max);
        grid.dimensions.push_back({lengths[axis], periodic[axis] != 0});
    }
    return grid;
}

} // namespace minimpi
