// Cuts a buffer into arrays of predefined types.
#include "datatype/runs.hpp"

#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"

namespace minimpi::datatype {

void for_each_run(const Datatype& type, const void* buffer, std::int64_t count, VisitRun visit) {
    if (count == 0 || type.size == 0)
        return;
    const Datatype* basic = basic_type_of(type);
    if (basic == &type || (basic && basic->is_contiguous() && type.is_contiguous()))
        return visit(*basic, type.first_byte(buffer), count * (type.size / basic->size));
    const Derived& derived = as_derived(type);
    for (std::int64_t index = 0; index < count; ++index)
        for (std::int64_t repeat = 0; repeat < derived.repeats; ++repeat)
            for (const Block& block : derived.blocks)
                for_each_run(*block.type,
                             Datatype::displaced(type.element(buffer, index),
                                                 repeat * derived.stride + block.displacement),
                             block.count, visit);
}

} // namespace minimpi::datatype
