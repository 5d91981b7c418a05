// Writes a datatype as its tree of constructors, and builds it again from that.
//
// A description is a list of calls, in 64-bit words. A call is its combiner and three counted
// lists: integers, addresses and types. A type is a predefined handle, or the complement of the
// index of an earlier call.
#include "datatype/description.hpp"

#include "datatype/derived.hpp"

#include <map>

namespace minimpi::datatype {
namespace {

class DescriptionWriter {
public:
    std::vector<std::int64_t> words;

    // Returns the word that names the type.
    std::int64_t add(const Datatype& type) {
        if (type.has(Datatype::predefined))
            return type.basic;
        if (const auto known = names_.find(&type); known != names_.end())
            return known->second;
        const Recipe& recipe = as_derived(type).recipe;
        std::vector<std::int64_t> parts;
        parts.reserve(recipe.types.size());
        for (const TypeRef& part : recipe.types)
            parts.push_back(add(*part));
        words.push_back(recipe.combiner);
        add_list(recipe.integers);
        add_list(recipe.addresses);
        add_list(parts);
        return names_.emplace(&type, ~std::ssize(names_)).first->second;
    }

private:
    void add_list(const std::vector<std::int64_t>& list) {
        words.push_back(std::ssize(list));
        words.insert(words.end(), list.begin(), list.end());
    }

    std::map<const Datatype*, std::int64_t> names_;
};

struct DescriptionReader {
    std::span<const std::byte> rest;

    std::int64_t word() {
        std::int64_t value = 0;
        std::memcpy(&value, rest.data(), sizeof value);
        rest = rest.subspan(sizeof value);
        return value;
    }
    std::vector<std::int64_t> list() {
        std::vector<std::int64_t> values(word());
        for (std::int64_t& value : values)
            value = word();
        return values;
    }
};

TypeRef repeat_call(Recipe recipe) {
    switch (recipe.combiner) {
    case MPI_COMBINER_F90_INTEGER:
    case MPI_COMBINER_F90_REAL:
    case MPI_COMBINER_F90_COMPLEX: return make_parameterised(std::move(recipe));
    case MPI_COMBINER_DUP: return make_duplicate(std::move(recipe));
    case MPI_COMBINER_CONTIGUOUS: return make_contiguous(std::move(recipe));
    case MPI_COMBINER_VECTOR:
    case MPI_COMBINER_HVECTOR: return make_vector(std::move(recipe));
    case MPI_COMBINER_INDEXED:
    case MPI_COMBINER_HINDEXED:
    case MPI_COMBINER_INDEXED_BLOCK:
    case MPI_COMBINER_HINDEXED_BLOCK:
    case MPI_COMBINER_STRUCT: return make_indexed(std::move(recipe));
    case MPI_COMBINER_RESIZED: return make_resized(std::move(recipe));
    case MPI_COMBINER_SUBARRAY: return make_subarray(std::move(recipe));
    case MPI_COMBINER_DARRAY: return make_darray(std::move(recipe));
    default:
        fatal(MPI_ERR_INTERN, "a datatype's description has the unknown combiner %d",
              recipe.combiner);
    }
}

} // namespace

std::vector<std::int64_t> describe(const Datatype& type) {
    DescriptionWriter writer;
    writer.add(type);
    return std::move(writer.words);
}

TypeRef rebuild(std::span<const std::byte> description) {
    DescriptionReader reader{description};
    std::vector<TypeRef> built;
    while (!reader.rest.empty()) {
        Recipe recipe{static_cast<int>(reader.word()), reader.list(), reader.list()};
        for (const std::int64_t name : reader.list())
            recipe.types.push_back(name < 0 ? built[~name] : predefined_types[name - first_handle]);
        built.push_back(repeat_call(std::move(recipe)));
    }
    return std::move(built.back());
}

} // namespace minimpi::datatype
