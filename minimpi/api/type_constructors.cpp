// The calls that make a derived datatype.
#include "api/entry.hpp"
#include "datatype/annotations.hpp"
#include "datatype/derived.hpp"

using namespace minimpi;

namespace {

// The integers come as a list of arrays, to be joined.
void construct_type(MPI_Datatype* made, TypeRef (*make)(datatype::Recipe), int combiner,
                    std::initializer_list<std::span<const int>> integers,
                    std::span<const MPI_Aint> addresses, std::span<const MPI_Datatype> parts) {
    MPI_Datatype& result = api::out(made);
    datatype::Recipe recipe{combiner, {}, {addresses.begin(), addresses.end()}};
    for (const std::span<const int> list : integers)
        recipe.integers.insert(recipe.integers.end(), list.begin(), list.end());
    for (MPI_Datatype part : parts)
        recipe.types.emplace_back(any_datatype_from(part));
    result = datatype::hand_out(make(std::move(recipe)));
}

} // namespace

MINIMPI_EXPORT(Type_dup);
int PMPI_Type_dup(MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_duplicate, MPI_COMBINER_DUP, {}, {}, {&part, 1});
        datatype::copy_attributes(any_datatype_from(part), any_datatype_from(*made));
    });
}

MINIMPI_EXPORT(Type_contiguous);
int PMPI_Type_contiguous(int count, MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_contiguous, MPI_COMBINER_CONTIGUOUS, {{&count, 1}}, {},
                       {&part, 1});
    });
}

MINIMPI_EXPORT(Type_vector);
int PMPI_Type_vector(int count, int length, int stride, MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_vector, MPI_COMBINER_VECTOR,
                       {std::array{count, length, stride}}, {}, {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_hvector);
int PMPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype part,
                             MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_vector, MPI_COMBINER_HVECTOR,
                       {std::array{count, length}}, {&stride, 1}, {&part, 1});
    });
}

MINIMPI_EXPORT(Type_indexed);
int PMPI_Type_indexed(int count, const int lengths[], const int displacements[], MPI_Datatype part,
                      MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_indexed, MPI_COMBINER_INDEXED,
                       {{&count, 1}, api::array(lengths, count), api::array(displacements, count)},
                       {}, {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_hindexed);
int PMPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint displacements[],
                              MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_indexed, MPI_COMBINER_HINDEXED,
                       {{&count, 1}, api::array(lengths, count)}, api::array(displacements, count),
                       {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_indexed_block);
int PMPI_Type_create_indexed_block(int count, int length, const int displacements[],
                                   MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_indexed, MPI_COMBINER_INDEXED_BLOCK,
                       {std::array{count, length}, api::array(displacements, count)}, {},
                       {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_hindexed_block);
int PMPI_Type_create_hindexed_block(int count, int length, const MPI_Aint displacements[],
                                    MPI_Datatype part, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_indexed, MPI_COMBINER_HINDEXED_BLOCK,
                       {std::array{count, length}}, api::array(displacements, count), {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_struct);
int PMPI_Type_create_struct(int count, const int lengths[], const MPI_Aint displacements[],
                            const MPI_Datatype types[], MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_indexed, MPI_COMBINER_STRUCT,
                       {{&count, 1}, api::array(lengths, count)}, api::array(displacements, count),
                       api::array(types, count));
    });
}

MINIMPI_EXPORT(Type_create_resized);
int PMPI_Type_create_resized(MPI_Datatype part, MPI_Aint lb, MPI_Aint extent, MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_resized, MPI_COMBINER_RESIZED, {},
                       std::array{lb, extent}, {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_subarray);
int PMPI_Type_create_subarray(int ndims, const int sizes[], const int subsizes[],
                              const int starts[], int order, MPI_Datatype part,
                              MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_subarray, MPI_COMBINER_SUBARRAY,
                       {{&ndims, 1},
                        api::array(sizes, ndims),
                        api::array(subsizes, ndims),
                        api::array(starts, ndims),
                        {&order, 1}},
                       {}, {&part, 1});
    });
}

MINIMPI_EXPORT(Type_create_darray);
int PMPI_Type_create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[],
                            const int dargs[], const int psizes[], int order, MPI_Datatype part,
                            MPI_Datatype* made) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        construct_type(made, datatype::make_darray, MPI_COMBINER_DARRAY,
                       {std::array{size, rank, ndims},
                        api::array(gsizes, ndims),
                        api::array(distribs, ndims),
                        api::array(dargs, ndims),
                        api::array(psizes, ndims),
                        {&order, 1}},
                       {}, {&part, 1});
    });
}
