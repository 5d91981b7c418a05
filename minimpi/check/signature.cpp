// Compares what one side gives with what the other expects.
#include "check/signature.hpp"

#include "datatype/derived.hpp"
#include "datatype/predefined.hpp"

#include <algorithm>
#include <cinttypes>

namespace minimpi::check {
namespace {

// These keep the cost of a message independent of its size.
constexpr std::size_t stretches_max = 256;
constexpr int comparisons_max = 4 * stretches_max;

enum class Sort : std::uint8_t { raw, character, integer, natural, real, complex, logical };

// Types that are represented alike, such as MPI_LONG and MPI_INT64_T, match.
struct Representation {
    Sort sort;
    int bytes;
    bool operator==(const Representation&) const = default;
};

Representation representation_of(const Datatype& basic) {
    using enum datatype::Family;
    const auto bytes = static_cast<int>(basic.size);
    switch (datatype::content_of(basic).family) {
    case c_signed:
    case other_integer: return {bytes == 1 ? Sort::character : Sort::integer, bytes};
    case c_unsigned: return {bytes == 1 ? Sort::character : Sort::natural, bytes};
    case real: return {Sort::real, bytes};
    case complex: return {Sort::complex, bytes};
    case logical: return {Sort::logical, bytes};
    default: return {Sort::raw, 1};
    }
}

const Datatype& scalar_like(bool is_integer, int bytes) {
    if (is_integer)
        return any_datatype_from(bytes == 2 ? MPI_SHORT : bytes == 4 ? MPI_INT : MPI_LONG);
    return any_datatype_from(bytes == 4 ? MPI_FLOAT : bytes == 8 ? MPI_DOUBLE : MPI_LONG_DOUBLE);
}

} // namespace

// Walks the stretches of one element after another.
class Signature::Cursor {
public:
    explicit Cursor(const Signature& signature) : signature_(signature) {}

    bool knows_more() const { return index_ < signature_.stretches_.size(); }
    const Datatype& type() const { return *signature_.stretches_[index_].type; }
    std::uint64_t bytes_left() const { return signature_.stretches_[index_].bytes - passed_; }
    void advance(std::uint64_t bytes) {
        passed_ += bytes;
        if (bytes_left() > 0)
            return;
        passed_ = 0;
        if (++index_ == signature_.stretches_.size() && !signature_.is_cut_short_)
            index_ = 0;
    }

private:
    const Signature& signature_;
    std::size_t index_ = 0;
    std::uint64_t passed_ = 0;
};

Signature::Signature(const Datatype* type, std::uint64_t bytes) : bytes_(bytes) {
    if (type == nullptr || bytes == 0)
        return;
    append(*type, 1);
    if (stretches_.size() == 1)
        stretches_.front().bytes = bytes;
}

void Signature::append_values(const Datatype& basic, std::uint64_t bytes) {
    if (is_cut_short_)
        return;
    if (!stretches_.empty() && stretches_.back().type == &basic)
        stretches_.back().bytes += bytes;
    else if (stretches_.size() < stretches_max)
        stretches_.push_back({&basic, bytes});
    else
        is_cut_short_ = true;
}

void Signature::append(const Datatype& type, std::uint64_t count) {
    if (type.size == 0)
        return;
    const Datatype* basic = datatype::basic_type_of(type);
    if (basic == nullptr) {
        const datatype::Derived& derived = datatype::as_derived(type);
        for (std::uint64_t turn = 0; turn < count * derived.repeats && !is_cut_short_; ++turn)
            for (const datatype::Block& block : derived.blocks)
                append(*block.type, block.count);
        return;
    }
    if (basic->elements == 1)
        return append_values(*basic, count * type.size);
    const datatype::Content& pair = datatype::content_of(*basic);
    const Datatype& value =
        scalar_like(pair.family == datatype::Family::integer_with_index, pair.value_bytes);
    const Datatype& index = scalar_like(pair.family != datatype::Family::real_with_real_index,
                                        static_cast<int>(basic->size - pair.value_bytes));
    if (&value == &index)
        return append_values(value, count * type.size);
    for (std::uint64_t left = count * type.size / basic->size; left > 0 && !is_cut_short_; --left) {
        append_values(value, value.size);
        append_values(index, index.size);
    }
}

void Signature::require_match(const Signature& expected, const Call& first, const Call& second,
                              const char* giver, const char* taker) const {
    Cursor given(*this);
    Cursor taken(expected);
    std::uint64_t offset = 0;
    for (int turn = 0; turn < comparisons_max && offset < std::min(bytes_, expected.bytes_) &&
                       given.knows_more() && taken.knows_more();
         ++turn) {
        const Representation one = representation_of(given.type());
        const Representation other = representation_of(taken.type());
        if (one != other && one.sort != Sort::raw && other.sort != Sort::raw)
            return report(Check::type_mismatch, first, second,
                          "at byte %" PRIu64 ", %s has %s where %s has %s", offset, giver,
                          datatype::content_of(given.type()).name.data(), taker,
                          datatype::content_of(taken.type()).name.data());
        const std::uint64_t step = std::min(given.bytes_left(), taken.bytes_left());
        given.advance(step);
        taken.advance(step);
        offset += step;
    }
}

} // namespace minimpi::check
