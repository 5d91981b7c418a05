// The calls that make, free and apply a reduction operator.
#include "api/entry.hpp"
#include "datatype/operation.hpp"

using namespace minimpi;

MINIMPI_EXPORT(Op_create);
int PMPI_Op_create(MPI_User_function* user_fn, int commute, MPI_Op* op) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        MPI_Op& result = api::out(op);
        require(user_fn != nullptr, MPI_ERR_ARG, "the operator's function is null");
        auto* made = create<UserOperator>();
        made->function = user_fn;
        made->commutative = commute != 0;
        result = reinterpret_cast<MPI_Op>(made);
    });
}

MINIMPI_EXPORT(Op_free);
int PMPI_Op_free(MPI_Op* op) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        auto* made = object_behind<UserOperator>(api::out(op));
        require(made != nullptr, MPI_ERR_OP, "the operator is predefined, not valid, or was freed");
        release(made);
        *op = MPI_OP_NULL;
    });
}

MINIMPI_EXPORT(Op_commutative);
int PMPI_Op_commutative(MPI_Op op, int* commute) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { api::out(commute) = any_operator_from(op).commutative ? 1 : 0; });
}

MINIMPI_EXPORT(Reduce_local);
int PMPI_Reduce_local(const void* inbuf, void* inoutbuf, int count, MPI_Datatype type, MPI_Op op) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const TypeRef layout = datatype_from(type);
        const Operator reduction = reduction_from(op, *layout);
        if (layout->bytes(count) == 0)
            return;
        check_buffer(inbuf, count, *layout);
        check_buffer(inoutbuf, count, *layout);
        require(inbuf != MPI_IN_PLACE && inoutbuf != MPI_IN_PLACE && inbuf != inoutbuf,
                MPI_ERR_BUFFER, "a local reduction needs two separate buffers");
        reduction.apply(inbuf, inoutbuf, count, *layout);
    });
}
