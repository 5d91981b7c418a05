// Converts between packed bytes and basic elements.
#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"

#include <optional>

namespace minimpi {
namespace {

using Measure = std::int64_t Datatype::*;

// The measure `to` of the prefix of a buffer whose measure `from` is `amount`. Nothing if that
// prefix ends inside a basic element.
std::optional<std::int64_t> measure_prefix(const Datatype& type, Measure from, Measure to,
                                           std::int64_t amount) {
    if (type.size == 0)
        return amount == 0 ? std::optional<std::int64_t>(0) : std::nullopt;
    std::int64_t result = datatype::checked_product(amount / type.*from, type.*to);
    amount %= type.*from;
    if (amount == 0)
        return result;
    if (type.has(Datatype::predefined)) {
        Datatype value; // the first half of a pair
        value.size = datatype::content_of(type).value_bytes;
        value.elements = 1;
        return amount == value.*from ? std::optional(result + value.*to) : std::nullopt;
    }
    const datatype::Derived& derived = datatype::as_derived(type);
    const std::int64_t period = type.*from / derived.repeats;
    result += amount / period * (type.*to / derived.repeats);
    amount %= period;
    const datatype::Block* block = derived.blocks.data();
    for (; amount >= block->count * (*block->type).*from; ++block) {
        amount -= block->count * (*block->type).*from;
        result += block->count * (*block->type).*to;
    }
    const auto rest = measure_prefix(*block->type, from, to, amount);
    return rest ? std::optional(result + *rest) : std::nullopt;
}

} // namespace

std::int64_t elements_in(const Datatype& type, std::uint64_t bytes) {
    return measure_prefix(type, &Datatype::size, &Datatype::elements,
                          static_cast<std::int64_t>(bytes))
        .value_or(MPI_UNDEFINED);
}

std::uint64_t bytes_of_elements(const Datatype& type, std::int64_t elements) {
    require(elements >= 0, MPI_ERR_COUNT, "the count is negative");
    return measure_prefix(type, &Datatype::elements, &Datatype::size, elements).value_or(0);
}

} // namespace minimpi
