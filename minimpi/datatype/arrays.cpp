// Subarrays and distributed arrays, built one dimension at a time from the fastest to the slowest.
#include "core/function_ref.hpp"
#include "datatype/derived.hpp"

#include <algorithm>

namespace minimpi::datatype {
namespace {

using Dimensions = std::span<const std::int64_t>;

// `select` picks this type's share of one dimension, whose items are of the type that it is given.
TypeRef nest_dimensions(TypeRef item, Dimensions sizes, std::int64_t order,
                        FunctionRef<Block(std::size_t, const TypeRef&)> select) {
    require(!sizes.empty(), MPI_ERR_DIMS, "an array needs at least one dimension");
    require(order == MPI_ORDER_C || order == MPI_ORDER_FORTRAN, MPI_ERR_ARG,
            "the order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN");
    for (std::size_t step = 0; step < sizes.size(); ++step) {
        const std::size_t dimension = order == MPI_ORDER_C ? sizes.size() - 1 - step : step;
        require(sizes[dimension] > 0, MPI_ERR_ARG, "the size of a dimension is not positive");
        const std::int64_t extent = checked_product(sizes[dimension], item->extent);
        item = resize(select(dimension, item), 0, extent);
    }
    return item;
}

// Every distribution is a cyclic one with some length of block.
std::int64_t dealt_length(std::int64_t distribution, std::int64_t argument, std::int64_t size,
                          std::int64_t processes) {
    if (distribution == MPI_DISTRIBUTE_NONE)
        return size;
    const bool by_default = argument == MPI_DISTRIBUTE_DFLT_DARG;
    require(by_default || argument > 0, MPI_ERR_ARG, "a distribution's argument is not positive");
    if (distribution == MPI_DISTRIBUTE_CYCLIC)
        return by_default ? 1 : argument;
    require(distribution == MPI_DISTRIBUTE_BLOCK, MPI_ERR_ARG, "a distribution is not valid");
    require(by_default || argument * processes >= size, MPI_ERR_ARG,
            "the blocks of a distribution are too short to cover their dimension");
    return by_default ? (size + processes - 1) / processes : argument;
}

Block dealt_share(const TypeRef& item, std::int64_t size, std::int64_t length,
                  std::int64_t processes, std::int64_t coordinate) {
    const std::int64_t first = std::min(coordinate * length, size);
    const std::int64_t cycle = processes * length;
    const std::int64_t cycles = (size - first) / cycle;
    const std::int64_t rest = std::min(length, (size - first) % cycle);
    const std::int64_t stride = cycles == 0 ? 0 : cycle * item->extent;
    return {
        assemble({{assemble({{item, length}}, cycles, stride), 1}, {item, rest, cycles * stride}}),
        1, first * item->extent};
}

} // namespace

TypeRef make_subarray(Recipe recipe) {
    const Dimensions all = recipe.integers;
    const auto count = static_cast<std::size_t>(all[0]);
    const Dimensions sizes = all.subspan(1, count);
    const Dimensions subsizes = all.subspan(1 + count, count);
    const Dimensions starts = all.subspan(1 + 2 * count, count);
    TypeRef type = nest_dimensions(
        recipe.types[0], sizes, all.back(), [&](std::size_t i, const TypeRef& item) {
            if (subsizes[i] < 0 || starts[i] < 0 || starts[i] + subsizes[i] > sizes[i])
                fail(MPI_ERR_ARG, "%ld items from %ld on do not fit in dimension %zu, of size %ld",
                     subsizes[i], starts[i], i, sizes[i]);
            return Block{item, subsizes[i], starts[i] * item->extent};
        });
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef make_darray(Recipe recipe) {
    const Dimensions all = recipe.integers;
    const std::int64_t processes = all[0];
    const std::int64_t rank = all[1];
    const auto count = static_cast<std::size_t>(all[2]);
    const Dimensions sizes = all.subspan(3, count);
    const Dimensions distributions = all.subspan(3 + count, count);
    const Dimensions arguments = all.subspan(3 + 2 * count, count);
    const Dimensions grid = all.subspan(3 + 3 * count, count);
    require(rank >= 0 && rank < processes, MPI_ERR_RANK, "the rank is not in the process grid");

    // The grid is in row-major order, whatever the order of the array.
    std::vector<std::int64_t> coordinates(count);
    std::int64_t cells = 1;
    for (std::size_t i = count; i-- > 0;) {
        require(grid[i] > 0, MPI_ERR_ARG, "a dimension of the process grid is not positive");
        coordinates[i] = rank / cells % grid[i];
        cells = checked_product(cells, grid[i]);
    }
    require(cells == processes, MPI_ERR_ARG, "the process grid does not have the given size");

    TypeRef type = nest_dimensions(
        recipe.types[0], sizes, all.back(), [&](std::size_t i, const TypeRef& item) {
            const std::int64_t length =
                dealt_length(distributions[i], arguments[i], sizes[i], grid[i]);
            return dealt_share(item, sizes[i], length, grid[i], coordinates[i]);
        });
    return with_recipe(std::move(type), std::move(recipe));
}

} // namespace minimpi::datatype
