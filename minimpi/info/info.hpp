// Info objects: keys and values, in the order in which the keys were first set.
#pragma once

#include "core/object.hpp"

#include <mpi.h>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace minimpi {

class Hints {
public:
    using Entry = std::pair<std::string, std::string>;

    // Null if the key is not set.
    const std::string* find(std::string_view key) const;
    bool says(std::string_view key, std::string_view value) const;
    void set(std::string_view key, std::string_view value);
    // False if the key was not set.
    bool erase(std::string_view key);
    const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
};

struct Info : Object {
    static constexpr ObjectKind object_kind = ObjectKind::info;
    Hints hints;
};

// A new info object, which the program frees.
MPI_Info make_info_handle(Hints hints);
// All three fail with MPI_ERR_INFO for a bad handle. The first takes only the program's own
// objects, the second also MPI_INFO_ENV, and the third also MPI_INFO_NULL, which has no hints.
Info& changeable_info_from(MPI_Info handle);
const Hints& info_from(MPI_Info handle);
const Hints& hints_from(MPI_Info handle);

// A hint that communicators or windows know. A null default means that it starts unset.
struct KnownHint {
    const char* key;
    const char* default_value;
};
using KnownHints = std::span<const KnownHint>;

// Copies the known ones among `given` into `kept`, and ignores the others.
void keep_known_hints(KnownHints known, const Hints& given, Hints& kept);
// What MPI_Comm_get_info and MPI_Win_get_info return: the defaults, overridden by `kept`.
Hints hints_in_use(KnownHints known, const Hints& kept);

} // namespace minimpi
