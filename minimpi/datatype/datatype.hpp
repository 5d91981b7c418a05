// Datatypes as the rest of the runtime sees them: their measures, and moving the data they
// describe.
#pragma once

#include "core/error.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <mpi.h>
#include <span>

namespace minimpi {

// Predefined types lie in read-only memory, so keep a type alive with TypeRef, never with retain.
struct Datatype : Object {
    static constexpr ObjectKind object_kind = ObjectKind::datatype;

    enum Flag : std::uint16_t {
        predefined = 1,
        committed = 2,
        one_run = 4,        // one element's data are adjacent in memory, in the order of packing
        contiguous = 8,     // so are those of any number of elements
        resized = 16,       // the bounds were set by hand, here or in a part
        parameterised = 32, // made like a derived type, but predefined to the program
    };

    std::int64_t size = 0; // bytes of data in one element
    std::int64_t extent = 0;
    std::uint16_t flags = 0;
    std::uint16_t basic = 0; // handle of the predefined type of all its data; 0 if they are mixed
    std::uint16_t alignment = 1;
    std::uint16_t depth = 0; // of nested types
    std::int64_t lower_bound = 0;
    std::int64_t true_lower_bound = 0;
    std::int64_t true_extent = 0;
    std::int64_t elements = 0; // basic ones; a value with an index counts as two

    bool has(Flag flag) const { return (flags & flag) != 0; }
    bool is_contiguous() const { return has(contiguous); }
    MPI_Datatype handle() const {
        return has(predefined) ? reinterpret_cast<MPI_Datatype>(std::uintptr_t{basic})
                               : reinterpret_cast<MPI_Datatype>(const_cast<Datatype*>(this));
    }

    // The packed size of `count` elements. Fails if the count is negative or absurd.
    std::uint64_t bytes(std::int64_t count) const {
        std::int64_t product = 0;
        if (count < 0 || __builtin_mul_overflow(count, size, &product)) [[unlikely]]
            fail(MPI_ERR_COUNT, "the count %ld is negative or too large", count);
        return static_cast<std::uint64_t>(product);
    }

    // Where the data of a buffer begin: for a contiguous type, they are the packed bytes.
    std::byte* first_byte(const void* buffer) const { return displaced(buffer, true_lower_bound); }
    std::byte* element(const void* buffer, std::int64_t index) const {
        return displaced(buffer, index * extent);
    }
    // Not pointer arithmetic, because the buffer may be MPI_BOTTOM.
    static std::byte* displaced(const void* buffer, std::int64_t distance) {
        return reinterpret_cast<std::byte*>(reinterpret_cast<std::uintptr_t>(buffer) + distance);
    }
};

namespace datatype {

inline constexpr std::uintptr_t first_handle = 0x200;
inline constexpr std::size_t handle_count = 0x100;
// Indexed by handle. An unused entry has no flags.
extern const std::array<Datatype, handle_count> predefined_types;

const Datatype& derived_from(MPI_Datatype handle);
void release_derived(const Datatype& type);
void pack_scattered(const Datatype& type, const void* buffer, std::uint64_t offset,
                    std::span<std::byte> out);
void unpack_scattered(const Datatype& type, void* buffer, std::uint64_t offset,
                      std::span<const std::byte> in);
void copy_scattered(const Datatype& from_type, const void* from, const Datatype& to_type, void* to,
                    std::uint64_t bytes);

} // namespace datatype

// Committed or not. Fails with MPI_ERR_TYPE for a bad handle.
inline const Datatype& any_datatype_from(MPI_Datatype handle) {
    const std::uintptr_t index = reinterpret_cast<std::uintptr_t>(handle) - datatype::first_handle;
    if (index >= datatype::handle_count || datatype::predefined_types[index].flags == 0)
        [[unlikely]]
        return datatype::derived_from(handle);
    return datatype::predefined_types[index];
}

// For communication: also fails if the type is not committed.
inline const Datatype& datatype_from(MPI_Datatype handle) {
    const Datatype& type = any_datatype_from(handle);
    require(type.has(Datatype::committed), MPI_ERR_TYPE, "the datatype is not committed");
    return type;
}

inline const Datatype& byte_type() {
    return any_datatype_from(MPI_BYTE);
}

// Fails if a null buffer cannot be MPI_BOTTOM with absolute addresses in the type.
inline void check_buffer(const void* buffer, std::int64_t count, const Datatype& type) {
    if (buffer == nullptr) [[unlikely]]
        require(count == 0 || type.size == 0 || type.true_lower_bound != 0, MPI_ERR_BUFFER,
                "the buffer is null");
}

// Keeps a type alive after MPI_Type_free. Free of cost for a predefined one.
class TypeRef {
public:
    TypeRef() = default;
    TypeRef(const Datatype& type) : TypeRef(&type) {}
    TypeRef(const TypeRef& other) : TypeRef(other.type_) {}
    TypeRef(TypeRef&& other) noexcept : type_(other.detach()) {}
    TypeRef& operator=(TypeRef other) noexcept {
        std::swap(type_, other.type_);
        return *this;
    }
    ~TypeRef() {
        if (counted())
            datatype::release_derived(*type_);
    }

    // Take over, and give up, a reference that is already counted.
    static TypeRef adopt(const Datatype* type) {
        TypeRef reference;
        reference.type_ = type;
        return reference;
    }
    const Datatype* detach() { return std::exchange(type_, nullptr); }

    const Datatype* get() const { return type_; }
    const Datatype& operator*() const { return *type_; }
    const Datatype* operator->() const { return type_; }

private:
    explicit TypeRef(const Datatype* type) : type_(type) {
        if (counted())
            const_cast<Datatype*>(type_)->retain();
    }
    bool counted() const { return type_ != nullptr && !type_->has(Datatype::predefined); }

    const Datatype* type_ = nullptr;
};

// Both move the packed bytes from `offset` on, of as many elements as that takes. A range may
// begin and end anywhere, even inside a basic element.
inline void pack(const Datatype& type, const void* buffer, std::uint64_t offset,
                 std::span<std::byte> out) {
    if (out.empty())
        return;
    if (type.is_contiguous()) [[likely]]
        std::memcpy(out.data(), type.first_byte(buffer) + offset, out.size());
    else
        datatype::pack_scattered(type, buffer, offset, out);
}

inline void unpack(const Datatype& type, void* buffer, std::uint64_t offset,
                   std::span<const std::byte> in) {
    if (in.empty())
        return;
    if (type.is_contiguous()) [[likely]]
        std::memcpy(type.first_byte(buffer) + offset, in.data(), in.size());
    else
        datatype::unpack_scattered(type, buffer, offset, in);
}

// Copies the first `bytes` packed bytes of one buffer into another. One int or long takes one
// store.
inline void copy_typed(const Datatype& from_type, const void* from, const Datatype& to_type,
                       void* to, std::uint64_t bytes) {
    if (!from_type.is_contiguous() || !to_type.is_contiguous()) [[unlikely]]
        datatype::copy_scattered(from_type, from, to_type, to, bytes);
    else if (bytes == 8)
        std::memcpy(to_type.first_byte(to), from_type.first_byte(from), 8);
    else if (bytes == 4)
        std::memcpy(to_type.first_byte(to), from_type.first_byte(from), 4);
    else if (bytes != 0)
        std::memcpy(to_type.first_byte(to), from_type.first_byte(from), bytes);
}

// The basic elements in that many packed bytes, or MPI_UNDEFINED if they end inside one.
std::int64_t elements_in(const Datatype& type, std::uint64_t bytes);
// The packed size of that many basic elements.
std::uint64_t bytes_of_elements(const Datatype& type, std::int64_t elements);

// The memory that `count` elements touch, relative to the buffer's address. To hold them, allocate
// `bytes` and use the address `-start` bytes from there.
struct Footprint {
    std::int64_t start = 0;
    std::int64_t bytes = 0;
};
Footprint footprint(const Datatype& type, std::int64_t count);

} // namespace minimpi
