// An ordered set of processes.
#pragma once

#include "core/object.hpp"

#include <vector>

namespace minimpi {

struct Group : Object {
    static constexpr ObjectKind object_kind = ObjectKind::group;

    std::vector<int> world_ranks;

    int size() const { return static_cast<int>(world_ranks.size()); }
};

} // namespace minimpi
