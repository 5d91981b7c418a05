// The check that an object is alive when it is destructed.
#include "core/object.hpp"

// A second destruct means that memory is already corrupt, so release builds check too.
#undef NDEBUG
#include <cassert>

namespace minimpi {

void Object::destruct() {
    assert(0xdeafbeeddeafbeed == magic_);
    // Volatile, or the store is dropped before a delete and a stale handle still looks alive.
    *static_cast<volatile std::uint64_t*>(&magic_) = 0;
    check::on<check::object_destroyed>(this);
}

} // namespace minimpi
