// Pairs the values of the API's enumerations with the command's words for them.
#pragma once

#include "base/spellings.hpp"
#include "mpirepro/api.hpp"

#include <algorithm>
#include <span>

namespace mpirepro::api::names {

template <typename Enum, std::size_t Count>
struct Table {
    std::span<const char* const, Count> words;
    std::array<Enum, Count> values;

    std::string of(Enum value) const {
        return words[static_cast<std::size_t>(std::ranges::find(values, value) - values.begin())];
    }

    Enum value_of(const std::string& word) const {
        for (std::size_t index = 0; index < Count; ++index)
            if (word == words[index])
                return values[index];
        throw Error("mpirepro answered with the unknown word " + word);
    }
};

inline constexpr Table<Verdict, 3> verdicts{spellings::verdicts,
                                            {Verdict::pass, Verdict::fail, Verdict::unknown}};
// A failure is never of the first kind, `none`.
inline constexpr Table<FailureKind, 7> failure_kinds{
    std::span(spellings::failure_kinds).subspan<1>(),
    {FailureKind::signal, FailureKind::assertion, FailureKind::hang, FailureKind::mpi_error,
     FailureKind::sanitizer, FailureKind::exit, FailureKind::check}};
inline constexpr Table<HangCause, 3> hang_causes{
    spellings::hang_causes, {HangCause::deadlock, HangCause::livelock, HangCause::timeout}};
inline constexpr Table<Buffering, 3> bufferings{
    spellings::bufferings, {Buffering::any, Buffering::always, Buffering::never}};
inline constexpr Table<Side, 2> sides{spellings::sides, {Side::defect, Side::fixed}};

} // namespace mpirepro::api::names
