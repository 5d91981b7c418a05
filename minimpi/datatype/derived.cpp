// The measures and the lifetime of derived datatypes.
#include "datatype/derived.hpp"

#include <algorithm>

namespace minimpi::datatype {
namespace {

constexpr const char* too_large_type = "the datatype's size or extent does not fit in 64 bits";

// The smallest range that holds all that were added.
struct Hull {
    bool empty = true;
    std::int64_t low = 0;
    std::int64_t high = 0;

    void add(const Hull& other) {
        if (!other.empty)
            *this =
                empty ? other : Hull{false, std::min(low, other.low), std::max(high, other.high)};
    }
    // The hull of `count` copies, `step` bytes apart.
    Hull repeated(std::int64_t count, std::int64_t step) const {
        if (empty || count == 0)
            return {};
        const std::int64_t reach = checked_product(count - 1, step);
        return {false, checked_sum(low, std::min<std::int64_t>(reach, 0)),
                checked_sum(high, std::max<std::int64_t>(reach, 0))};
    }
    std::int64_t length() const { return checked_sum(high, checked_product(low, -1)); }
};

Hull hull_of(const Block& block, std::int64_t start, std::int64_t length) {
    if (block.count == 0)
        return {};
    const std::int64_t low = checked_sum(block.displacement, start);
    return Hull{false, low, checked_sum(low, length)}.repeated(block.count, block.type->extent);
}

// Bounds that were set by hand override those of all other parts.
void measure_bounds(Derived& type) {
    Hull data;
    Hull natural;
    Hull by_hand;
    for (const Block& block : type.blocks) {
        const Datatype& part = *block.type;
        if (part.size != 0)
            data.add(hull_of(block, part.true_lower_bound, part.true_extent));
        if (part.has(Datatype::resized))
            by_hand.add(hull_of(block, part.lower_bound, part.extent));
        else if (part.size != 0)
            natural.add(hull_of(block, part.lower_bound, part.extent));
    }
    data = data.repeated(type.repeats, type.stride);
    type.true_lower_bound = data.low;
    type.true_extent = data.length();

    const Hull bounds = (by_hand.empty ? natural : by_hand).repeated(type.repeats, type.stride);
    type.lower_bound = bounds.low;
    type.extent = bounds.length();
    if (!by_hand.empty)
        type.flags |= Datatype::resized;
}

void measure_data(Derived& type) {
    bool one_run = true;
    std::int64_t run_end = 0;
    for (Block& block : type.blocks) {
        const Datatype& part = *block.type;
        const bool first = type.size == 0;
        const std::int64_t bytes = checked_product(block.count, part.size);
        const std::int64_t start = block.displacement + part.true_lower_bound;
        one_run = one_run && (first || start == run_end) &&
                  part.has(block.count == 1 ? Datatype::one_run : Datatype::contiguous);
        run_end = checked_sum(start, bytes);
        type.basic = first || type.basic == part.basic ? part.basic : 0;
        type.alignment = std::max(type.alignment, part.alignment);
        block.packed_end = type.size = checked_sum(type.size, bytes);
        type.elements += block.count * part.elements;
    }
    if (one_run && (type.repeats == 1 || type.stride == type.size))
        type.flags |= Datatype::one_run;
    type.size = checked_product(type.size, type.repeats);
    type.elements *= type.repeats;
}

void note_contiguity(Datatype& type) {
    type.flags &= ~Datatype::contiguous;
    if (type.size == 0 || (type.has(Datatype::one_run) && type.extent == type.size))
        type.flags |= Datatype::contiguous;
}

void nest(Datatype& type, const Datatype& part) {
    if (part.depth >= depth_max)
        fail(MPI_ERR_TYPE, "datatypes may be nested at most %d deep", depth_max);
    type.depth = std::max<std::uint16_t>(type.depth, part.depth + 1);
}

} // namespace

std::int64_t checked_sum(std::int64_t left, std::int64_t right) {
    std::int64_t sum = 0;
    require(!__builtin_add_overflow(left, right, &sum), MPI_ERR_VALUE_TOO_LARGE, too_large_type);
    return sum;
}

std::int64_t checked_product(std::int64_t left, std::int64_t right) {
    std::int64_t product = 0;
    require(!__builtin_mul_overflow(left, right, &product), MPI_ERR_VALUE_TOO_LARGE,
            too_large_type);
    return product;
}

TypeRef assemble(std::vector<Block> blocks, std::int64_t repeats, std::int64_t stride) {
    require(repeats >= 0, MPI_ERR_COUNT, "the count is negative");
    Derived& type = *create<Derived>();
    TypeRef owner = TypeRef::adopt(&type);
    for (const Block& block : blocks) {
        require(block.count >= 0, MPI_ERR_ARG, "the length of a block is negative");
        nest(type, *block.type);
    }
    if (repeats > 0)
        type.blocks = std::move(blocks);
    type.repeats = repeats;
    type.stride = stride;
    measure_bounds(type);
    std::erase_if(type.blocks,
                  [](const Block& block) { return block.count == 0 || block.type->size == 0; });
    measure_data(type);
    note_contiguity(type);
    return owner;
}

void set_bounds(const Datatype& type, std::int64_t lower_bound, std::int64_t extent) {
    Derived& changed = edit(type);
    changed.lower_bound = lower_bound;
    changed.extent = extent;
    note_contiguity(changed);
}

TypeRef with_recipe(TypeRef type, Recipe recipe) {
    for (const TypeRef& part : recipe.types)
        nest(edit(*type), *part);
    edit(*type).recipe = std::move(recipe);
    return type;
}

MPI_Datatype hand_out(TypeRef type) {
    if (type->has(Datatype::parameterised))
        return type->handle();
    if (!type->has(Datatype::predefined))
        ++edit(*type).handles;
    return type.detach()->handle();
}

[[gnu::noinline]] const Datatype& derived_from(MPI_Datatype handle) {
    require(handle != MPI_DATATYPE_NULL, MPI_ERR_TYPE, "the datatype is MPI_DATATYPE_NULL");
    const Derived* type = object_behind<Derived>(handle);
    require(type != nullptr, MPI_ERR_TYPE, "the datatype is not valid, or was freed");
    return *type;
}

[[gnu::noinline]] void release_derived(const Datatype& type) {
    release(&edit(type));
}

} // namespace minimpi::datatype

[[gnu::noinline]] minimpi::Footprint minimpi::footprint(const Datatype& type, std::int64_t count) {
    if (type.size == 0)
        return {};
    const datatype::Hull one{false, type.true_lower_bound,
                             type.true_lower_bound + type.true_extent};
    const datatype::Hull all = one.repeated(count, type.extent);
    return {all.low, all.length()};
}
