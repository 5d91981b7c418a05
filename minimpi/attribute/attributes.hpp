// What a program attaches to a communicator, datatype or window: attributes, under keys it makes.
//
// Callbacks run without the global lock and may call MPI. One that fails makes its caller fail.
#pragma once

#include "core/object.hpp"

#include <optional>
#include <vector>

namespace minimpi {

// The standard's callback types differ only in the type of the handle.
using CopyAttribute = int(void* handle, int key, void* state, void* value, void* copy, int* keeps);
using DeleteAttribute = int(void* handle, int key, void* value, void* state);

int create_key(ObjectKind kind, CopyAttribute* copy, DeleteAttribute* erase, void* state);
// The key lives on while attributes use it. Sets `key` to MPI_KEYVAL_INVALID.
void free_key(ObjectKind kind, int& key);

template <class Handle>
int create_key(ObjectKind kind, int (*copy)(Handle, int, void*, void*, void*, int*),
               int (*erase)(Handle, int, void*, void*), void* state) {
    return create_key(kind, reinterpret_cast<CopyAttribute*>(copy),
                      reinterpret_cast<DeleteAttribute*>(erase), state);
}

// The object that the attributes are on, as the program knows it.
struct AttributeOwner {
    ObjectKind kind;
    void* handle;
};

// Each call fails with MPI_ERR_KEYVAL for a key that is predefined, unknown or of another kind.
class Attributes {
public:
    std::optional<void*> find(AttributeOwner owner, int key) const;
    void set(AttributeOwner owner, int key, void* value);
    void erase(AttributeOwner owner, int key);
    // Newest first. Call it when the program frees the owner.
    void erase_all(AttributeOwner owner);
    // For a duplicate of the owner. After a failure, `copies` holds those made so far.
    void copy_all(AttributeOwner owner, Attributes& copies) const;

private:
    struct Entry {
        int key;
        void* value;
    };
    std::vector<Entry> entries_;
};

// How every MPI_..._get_attr returns its answer. Checks both pointers.
void write_attribute(std::optional<void*> value, void* destination, int* found);

} // namespace minimpi
