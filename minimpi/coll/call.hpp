// What a schedule depends on, where that is a few plain values: so a repeated call can reuse one.
#pragma once

#include "core/object.hpp"

#include <array>
#include <mpi.h>
#include <span>
#include <type_traits>

namespace minimpi::coll {

inline constexpr std::size_t call_words_max = 8;

// The function's name, then its arguments. Empty if the schedule is not to be used again.
using Call = std::span<const std::uintptr_t>;

template <class T>
std::uintptr_t word_of(T argument) {
    if constexpr (std::is_pointer_v<T>)
        return reinterpret_cast<std::uintptr_t>(argument);
    else
        return static_cast<unsigned>(argument);
}

// A datatype or operator of the program's may be freed, and its handle may come to name another.
template <class T>
bool keeps_its_meaning(T argument) {
    if constexpr (std::is_same_v<T, MPI_Datatype> || std::is_same_v<T, MPI_Op>)
        return is_predefined(argument);
    else
        return true;
}

// Holds the words of a Call. No argument may point to something that the schedule depends on.
template <class... Arguments>
class CallWith {
public:
    [[gnu::always_inline]] explicit CallWith(Arguments... arguments)
        : words_{word_of(arguments)...}, is_repeatable_((keeps_its_meaning(arguments) && ...)) {
        static_assert(sizeof...(Arguments) <= call_words_max);
    }
    operator Call() const { return is_repeatable_ ? Call(words_) : Call(); }

private:
    std::array<std::uintptr_t, sizeof...(Arguments)> words_;
    bool is_repeatable_;
};

} // namespace minimpi::coll
