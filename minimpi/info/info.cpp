// Keeps hints, and finds the info object behind a handle.
#include "info/info.hpp"

#include "core/error.hpp"
#include "info/surroundings.hpp"

#include <algorithm>

namespace minimpi {

const std::string* Hints::find(std::string_view key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    return found == entries_.end() ? nullptr : &found->second;
}

bool Hints::says(std::string_view key, std::string_view value) const {
    const std::string* found = find(key);
    return found != nullptr && *found == value;
}

void Hints::set(std::string_view key, std::string_view value) {
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    if (found == entries_.end())
        entries_.emplace_back(key, value);
    else
        found->second = value;
}

bool Hints::erase(std::string_view key) {
    return std::erase_if(entries_, [&](const Entry& entry) { return entry.first == key; }) != 0;
}

MPI_Info make_info_handle(Hints hints) {
    auto* info = create<Info>();
    info->hints = std::move(hints);
    return reinterpret_cast<MPI_Info>(info);
}

Info& changeable_info_from(MPI_Info handle) {
    require(handle != MPI_INFO_ENV, MPI_ERR_INFO, "MPI_INFO_ENV cannot be changed or freed");
    Info* info = object_behind<Info>(handle);
    require(info != nullptr, MPI_ERR_INFO, "the info object is null, freed or not an info object");
    return *info;
}

const Hints& info_from(MPI_Info handle) {
    if (handle != MPI_INFO_ENV)
        return changeable_info_from(handle).hints;
    // Never destructed: a program's exit handlers may still read it.
    static const Hints* const start = new Hints(describe_start({}));
    return *start;
}

const Hints& hints_from(MPI_Info handle) {
    static constinit const Hints none;
    return handle == MPI_INFO_NULL ? none : info_from(handle);
}

void keep_known_hints(KnownHints known, const Hints& given, Hints& kept) {
    for (const KnownHint& hint : known)
        if (const std::string* value = given.find(hint.key))
            kept.set(hint.key, *value);
}

Hints hints_in_use(KnownHints known, const Hints& kept) {
    Hints in_use;
    in_use.set("mpi_memory_alloc_kinds", memory_kinds);
    for (const KnownHint& hint : known)
        if (hint.default_value)
            in_use.set(hint.key, hint.default_value);
    keep_known_hints(known, kept, in_use);
    return in_use;
}

} // namespace minimpi
