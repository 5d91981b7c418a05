// Looks operators up, and applies them to buffers of any datatype.
#include "datatype/operation.hpp"

#include "core/process.hpp"
#include "datatype/predefined.hpp"

#include <algorithm>
#include <climits>

namespace minimpi {
namespace {

bool is_only_for_windows(MPI_Op op) {
    return op == MPI_REPLACE || op == MPI_NO_OP;
}

[[gnu::noinline]] datatype::Kernel checked_kernel(MPI_Op op, const Datatype& type) {
    if (type.size == 0)
        return nullptr;
    const Datatype* basic = datatype::basic_type_of(type);
    require(basic != nullptr, MPI_ERR_OP,
            "a predefined operator needs data of one predefined type");
    if (is_only_for_windows(op))
        return nullptr;
    const datatype::Kernel kernel = datatype::find_kernel(op, *basic);
    require(kernel != nullptr, MPI_ERR_OP, "the operator is not defined on this datatype");
    return kernel;
}

// Kernels want plain arrays, so scattered data pass through a pair of small ones.
[[gnu::noinline]] void combine_scattered(datatype::Kernel kernel, const Datatype& in_type,
                                         const void* in, const Datatype& type, void* inout,
                                         std::int64_t bytes) {
    const Datatype& basic = *datatype::basic_type_of(type);
    const auto span_of = [&](std::int64_t packed) { return packed / basic.size * basic.extent; };
    if (&in_type == &basic && &type == &basic)
        return kernel(type.first_byte(in), type.first_byte(inout), type.first_byte(inout),
                      span_of(bytes));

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
        kernel(left.data(), right.data(), right.data(), span_of(std::ssize(piece)));
        pack(basic, right.data(), 0, piece);
        unpack(type, inout, offset, piece);
    }
}

inline void combine_typed(const Operator& op, const Datatype& in_type, const void* in,
                          const Datatype& type, void* inout, std::int64_t bytes) {
    if (op.has_kernel_for(type) && in_type.is_contiguous()) [[likely]]
        op.kernel(in_type.first_byte(in), type.first_byte(inout), type.first_byte(inout), bytes);
    else if (bytes != 0)
        combine_scattered(op.kernel, in_type, in, type, inout, bytes);
}

struct Accumulation {
    Operator op;
    const Datatype* type = nullptr; // null for a derived one, whose address may be used again
};
Accumulation last_accumulation;

[[gnu::noinline]] void look_up_accumulation(MPI_Op handle, const Datatype& type) {
    Operator op = any_operator_from(handle);
    require(op.function == nullptr, MPI_ERR_OP, "one-sided calls take only predefined operators");
    op.kernel = checked_kernel(handle, type);
    last_accumulation = {op, type.has(Datatype::predefined) ? &type : nullptr};
}

} // namespace

bool Operator::has_kernel_for(const Datatype& type) const {
    return kernel != nullptr && type.is_contiguous() &&
           datatype::basic_type_of(type)->is_contiguous();
}

void Operator::apply(const void* in, void* inout, std::int64_t count, const Datatype& type) const {
    if (function == nullptr)
        return combine_typed(*this, type, in, type, inout, count * type.size);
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
    Operator op = any_operator_from(handle);
    require(!is_only_for_windows(handle), MPI_ERR_OP,
            "MPI_REPLACE and MPI_NO_OP are only for one-sided calls");
    if (op.function == nullptr)
        op.kernel = checked_kernel(handle, type);
    return op;
}

// Programs repeat one accumulation, whose look-up would take as long as all the rest of it.
Operator accumulation_from(MPI_Op handle, const Datatype& type) {
    if (handle != last_accumulation.op.predefined || &type != last_accumulation.type) [[unlikely]]
        look_up_accumulation(handle, type);
    return last_accumulation.op;
}

void accumulate_typed(const Operator& op, const Datatype& in_type, const void* in,
                      const Datatype& type, void* inout, std::uint64_t bytes) {
    if (op.kernel != nullptr)
        combine_typed(op, in_type, in, type, inout, static_cast<std::int64_t>(bytes));
    else if (op.predefined == MPI_REPLACE)
        copy_typed(in_type, in, type, inout, bytes);
}

} // namespace minimpi
