// Looks operators up, and applies them to buffers of any datatype.
#include "datatype/operation.hpp"

#include "core/process.hpp"
#include "datatype/kernels.hpp"
#include "datatype/predefined.hpp"

#include <algorithm>
#include <climits>

namespace minimpi {
namespace {

bool is_only_for_windows(MPI_Op op) {
    return op == MPI_REPLACE || op == MPI_NO_OP;
}

void require_kernel(MPI_Op op, const Datatype& type) {
    if (type.size == 0)
        return;
    const Datatype* basic = datatype::basic_type_of(type);
    require(basic != nullptr, MPI_ERR_OP,
            "a predefined operator needs data of one predefined type");
    require(is_only_for_windows(op) || datatype::find_kernel(op, *basic) != nullptr, MPI_ERR_OP,
            "the operator is not defined on this datatype");
}

// Kernels want plain arrays, so scattered data pass through a pair of small ones.
void combine_typed(MPI_Op op, const Datatype& in_type, const void* in, const Datatype& type,
                   void* inout, std::int64_t bytes) {
    if (bytes == 0)
        return;
    const Datatype& basic = *datatype::basic_type_of(type);
    const datatype::Kernel kernel = datatype::find_kernel(op, basic);
    const auto is_array = [&](const Datatype& layout) {
        return &layout == &basic || (layout.is_contiguous() && basic.is_contiguous());
    };
    if (is_array(in_type) && is_array(type))
        return kernel(in_type.first_byte(in), type.first_byte(inout), bytes / basic.size);

    using Staging = std::array<std::byte, 2048>;
    Staging packed;
    Staging left;
    Staging right;
    const std::int64_t step = std::ssize(packed) / basic.extent * basic.size;
    for (std::int64_t offset = 0; offset < bytes; offset += step) {
        const auto piece = std::span(packed).first(std::min(step, bytes - offset));
        pack(in_type, in, offset, piece);
        unpack(basic, left.data(), 0, piece);
        pack(type, inout, offset, piece);
        unpack(basic, right.data(), 0, piece);
        kernel(left.data(), right.data(), std::ssize(piece) / basic.size);
        pack(basic, right.data(), 0, piece);
        unpack(type, inout, offset, piece);
    }
}

} // namespace

void Operator::apply(const void* in, void* inout, std::int64_t count, const Datatype& type) const {
    if (function == nullptr)
        return combine_typed(predefined, type, in, type, inout, count * type.size);
    const Unlocked unlocked;
    for (std::int64_t done = 0; done < count; done += INT_MAX) {
        int length = static_cast<int>(std::min<std::int64_t>(count - done, INT_MAX));
        MPI_Datatype handle = type.handle();
        function(type.element(in, done), type.element(inout, done), &length, &handle);
    }
}

Operator any_operator_from(MPI_Op handle) {
    if (const auto* made = object_behind<UserOperator>(handle))
        return {MPI_OP_NULL, made->function, made->commutative};
    for (MPI_Op known : {MPI_SUM, MPI_MAX, MPI_MIN, MPI_PROD, MPI_LAND, MPI_LOR, MPI_LXOR, MPI_BAND,
                         MPI_BOR, MPI_BXOR, MPI_MINLOC, MPI_MAXLOC, MPI_REPLACE, MPI_NO_OP})
        if (handle == known)
            return {handle, nullptr, !is_only_for_windows(handle)};
    fail(MPI_ERR_OP, "the operator is null, not valid, or was freed");
}

Operator reduction_from(MPI_Op handle, const Datatype& type) {
    const Operator op = any_operator_from(handle);
    require(!is_only_for_windows(handle), MPI_ERR_OP,
            "MPI_REPLACE and MPI_NO_OP are only for one-sided calls");
    if (op.function == nullptr)
        require_kernel(handle, type);
    return op;
}

Operator accumulation_from(MPI_Op handle, const Datatype& type) {
    const Operator op = any_operator_from(handle);
    require(op.function == nullptr, MPI_ERR_OP, "one-sided calls take only predefined operators");
    require_kernel(handle, type);
    return op;
}

void accumulate_packed(MPI_Op op, std::span<const std::byte> operands, const Datatype& type,
                       void* buffer) {
    if (op == MPI_REPLACE)
        unpack(type, buffer, 0, operands);
    else if (op != MPI_NO_OP)
        combine_typed(op, byte_type(), operands.data(), type, buffer, std::ssize(operands));
}

} // namespace minimpi
