// The header of everything that has a lifetime of its own, and the way from a handle to its object.
#pragma once

#include "check/seams.hpp"

#include <cstdint>
#include <utility>

namespace minimpi {

enum class ObjectKind : std::uint8_t {
    internal, // never behind a handle
    communicator,
    group,
    datatype,
    op,
    request,
    message,
    window,
    error_handler,
    info,
};

// An object may be static and zeroed: it lives from construct to destruct, whatever C++ thinks.
// The global lock guards the count. Object is the first base, and derived types have no virtual
// functions, so that a handle is the address of both.
class Object {
public:
    static constexpr std::uint64_t magic_id = 0xdeafbeeddeafbeed;

    // The caller holds the first reference.
    void construct(ObjectKind kind = ObjectKind::internal) {
        magic_ = magic_id;
        references_ = 1;
        kind_ = kind;
        if (kind != ObjectKind::internal)
            check::on<check::object_made>(this);
    }
    // Asserts, in every build type, that the object is alive.
    void destruct();

    bool is(ObjectKind kind) const {
        return __builtin_expect(magic_ == magic_id, true) && __builtin_expect(kind_ == kind, true);
    }
    void retain() { ++references_; }
    // True if that was the last reference.
    [[nodiscard]] bool drop_reference() { return --references_ == 0; }

private:
    std::uint64_t magic_ = 0;
    std::uint32_t references_ = 0;
    ObjectKind kind_ = ObjectKind::internal;
};
static_assert(sizeof(Object) == 16);

// These templates expect `static constexpr ObjectKind object_kind` in T.
template <class T, class... Arguments>
T* create(Arguments&&... arguments) {
    T* object = new T(std::forward<Arguments>(arguments)...);
    object->construct(T::object_kind);
    return object;
}

template <class T>
[[gnu::noinline]] void destroy(T* object) {
    object->destruct();
    delete object;
}

// For objects from create. A static object keeps its first reference for ever.
template <class T>
void release(T* object) {
    if (object->drop_reference()) [[unlikely]]
        destroy(object);
}

// The standard ABI keeps the first page for predefined handles.
inline constexpr int predefined_handles = 4096;
inline bool is_predefined(const void* handle) {
    return reinterpret_cast<std::uintptr_t>(handle) < predefined_handles;
}

// Null unless the handle is the address of a living object of that kind.
inline Object* living_object(void* handle, ObjectKind kind) {
    if (is_predefined(handle) || reinterpret_cast<std::uintptr_t>(handle) % alignof(Object) != 0)
        return nullptr;
    if (control::attached() && !check::shielded<check::object_exists>(handle))
        return nullptr;
    auto* object = static_cast<Object*>(handle);
    return object->is(kind) ? object : nullptr;
}

template <class T>
T* object_behind(void* handle) {
    return static_cast<T*>(living_object(handle, T::object_kind));
}

} // namespace minimpi
