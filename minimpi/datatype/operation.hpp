// The operators of reductions and accumulations.
#pragma once

#include "datatype/kernels.hpp"

namespace minimpi {

// One that the program made.
struct UserOperator : Object {
    static constexpr ObjectKind object_kind = ObjectKind::op;
    MPI_User_function* function = nullptr;
    bool commutative = false;
};

// A plain value, which stays valid after MPI_Op_free.
struct Operator {
    MPI_Op predefined = MPI_OP_NULL;
    MPI_User_function* function = nullptr; // null for a predefined one
    bool commutative = true;
    datatype::Kernel kernel = nullptr; // of a predefined one, for the type that it was checked with

    // Whether the kernel can take buffers of that type as they are.
    bool has_kernel_for(const Datatype& type) const;

    // inout[i] = in[i] op inout[i], for buffers that do not overlap and may be misaligned. Call it
    // with the global lock, which it gives up while a function of the program's runs.
    void apply(const void* in, void* inout, std::int64_t count, const Datatype& type) const;
};

// Each fails with MPI_ERR_OP for a bad handle, or an operator that does not serve that purpose.
Operator any_operator_from(MPI_Op handle);
Operator reduction_from(MPI_Op handle, const Datatype& type);
Operator accumulation_from(MPI_Op handle, const Datatype& type);

// Applies an operator from accumulation_from to the first `bytes` packed bytes of two buffers.
void accumulate_typed(const Operator& op, const Datatype& in_type, const void* in,
                      const Datatype& type, void* inout, std::uint64_t bytes);

} // namespace minimpi
