// Type signatures, in a form that another rank can compare with its own.
#pragma once

#include "check/calls.hpp"
#include "check/shared.hpp"
#include "datatype/datatype.hpp"

namespace minimpi::check {

class Signature {
public:
    // A null type stands for raw bytes.
    Signature(const Datatype* type, std::uint64_t bytes);

    std::uint64_t bytes() const { return bytes_; }
    // Reports the first difference within the shorter of the two.
    void require_match(const Signature& expected, const Call& first, const Call& second,
                       const char* giver, const char* taker) const;

private:
    // Adjacent values of one predefined type.
    struct Stretch {
        const Datatype* type;
        std::uint64_t bytes;
    };
    class Cursor;

    void append(const Datatype& type, std::uint64_t count);
    void append_values(const Datatype& basic, std::uint64_t bytes);

    Vector<Stretch> stretches_; // of one element
    std::uint64_t bytes_;
    bool is_cut_short_ = false;
};

} // namespace minimpi::check
