// Derived datatypes: how each was asked for, and the one shape to which all of them reduce.
#pragma once

#include "datatype/datatype.hpp"

#include <vector>

namespace minimpi::datatype {

// A constructor's arguments, in the order that the standard gives for MPI_Type_get_contents.
struct Recipe {
    int combiner = MPI_COMBINER_NAMED;
    std::vector<std::int64_t> integers;
    std::vector<std::int64_t> addresses;
    std::vector<TypeRef> types;
};

// `count` consecutive elements of a type.
struct Block {
    TypeRef type;
    std::int64_t count = 0;
    std::int64_t displacement = 0;
    std::int64_t packed_end = 0; // the bytes of this block and those before it
};

// The list of blocks, `repeats` times, `stride` bytes apart.
struct Derived : Datatype {
    std::vector<Block> blocks; // none is empty
    std::int64_t repeats = 1;
    std::int64_t stride = 0;
    Recipe recipe;
    int handles = 0; // that the program has yet to free
};

inline const Derived& as_derived(const Datatype& type) {
    return static_cast<const Derived&>(type);
}
inline Derived& edit(const Datatype& type) {
    return const_cast<Derived&>(as_derived(type));
}

// Walks over a type recurse, so this bounds their use of the stack.
inline constexpr int depth_max = 4096;

// Works out the measures of a new type. Fails if one does not fit in 64 bits.
TypeRef assemble(std::vector<Block> blocks, std::int64_t repeats = 1, std::int64_t stride = 0);
// These two finish a type that assemble has just made.
void set_bounds(const Datatype& type, std::int64_t lower_bound, std::int64_t extent);
TypeRef with_recipe(TypeRef type, Recipe recipe);

// One block within bounds that are set by hand.
TypeRef resize(Block block, std::int64_t lower_bound, std::int64_t extent);

// Gives the program a reference, which MPI_Type_free takes back.
MPI_Datatype hand_out(TypeRef type);

// Both fail on overflow.
std::int64_t checked_sum(std::int64_t left, std::int64_t right);
std::int64_t checked_product(std::int64_t left, std::int64_t right);

// The constructors check the values in a recipe, and trust the lengths of its lists.
TypeRef make_duplicate(Recipe recipe);
TypeRef make_contiguous(Recipe recipe);
TypeRef make_vector(Recipe recipe);  // and hvector
TypeRef make_indexed(Recipe recipe); // the four indexed kinds, and struct
TypeRef make_resized(Recipe recipe);
TypeRef make_subarray(Recipe recipe);
TypeRef make_darray(Recipe recipe);
TypeRef make_parameterised(Recipe recipe);

} // namespace minimpi::datatype
