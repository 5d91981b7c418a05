// The constructors that list or repeat blocks.
#include "datatype/derived.hpp"

namespace minimpi::datatype {

TypeRef make_duplicate(Recipe recipe) {
    TypeRef type = assemble({{recipe.types[0], 1}});
    edit(*type).flags |= recipe.types[0]->flags & Datatype::committed;
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef make_contiguous(Recipe recipe) {
    require(recipe.integers[0] >= 0, MPI_ERR_COUNT, "the count is negative");
    TypeRef type = assemble({{recipe.types[0], recipe.integers[0]}});
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef make_vector(Recipe recipe) {
    const TypeRef& part = recipe.types[0];
    const std::int64_t stride = recipe.combiner == MPI_COMBINER_HVECTOR
                                    ? recipe.addresses[0]
                                    : checked_product(recipe.integers[2], part->extent);
    TypeRef type = assemble({{part, recipe.integers[1]}}, recipe.integers[0], stride);
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef make_indexed(Recipe recipe) {
    const int combiner = recipe.combiner;
    const bool is_struct = combiner == MPI_COMBINER_STRUCT;
    const bool one_length =
        combiner == MPI_COMBINER_INDEXED_BLOCK || combiner == MPI_COMBINER_HINDEXED_BLOCK;
    const bool in_elements =
        combiner == MPI_COMBINER_INDEXED || combiner == MPI_COMBINER_INDEXED_BLOCK;
    const auto count = static_cast<std::size_t>(recipe.integers[0]);
    const auto displacements =
        std::span(in_elements ? recipe.integers : recipe.addresses).last(count);

    std::vector<Block> blocks;
    blocks.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const TypeRef& part = recipe.types[is_struct ? i : 0];
        blocks.push_back({part, recipe.integers[one_length ? 1 : 1 + i],
                          checked_product(displacements[i], in_elements ? part->extent : 1)});
    }
    TypeRef type = assemble(std::move(blocks));
    // Like a C struct, it is padded so that every member of an array of them is aligned.
    if (is_struct && !type->has(Datatype::resized)) {
        const std::int64_t padding =
            (type->alignment - type->extent % type->alignment) % type->alignment;
        set_bounds(*type, type->lower_bound, checked_sum(type->extent, padding));
    }
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef make_resized(Recipe recipe) {
    TypeRef type = resize({recipe.types[0], 1}, recipe.addresses[0], recipe.addresses[1]);
    return with_recipe(std::move(type), std::move(recipe));
}

TypeRef resize(Block block, std::int64_t lower_bound, std::int64_t extent) {
    TypeRef type = assemble({std::move(block)});
    edit(*type).flags |= Datatype::resized;
    set_bounds(*type, lower_bound, extent);
    return type;
}

} // namespace minimpi::datatype
