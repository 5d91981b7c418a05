// Counts the uses of attribute keys, and runs their callbacks.
#include "attribute/attributes.hpp"

#include "core/error.hpp"
#include "core/process.hpp"
#include "error/codes.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <map>
#include <mpi.h>

namespace minimpi {
namespace {

// Above the predefined keys. Numbers are never reused, so a stale key is always noticed.
constexpr int first_key_number = 4096;

struct AttributeKey {
    ObjectKind kind;
    CopyAttribute* copy;
    DeleteAttribute* erase;
    void* state;
    bool freed = false;
    std::size_t uses = 0; // by attributes, and by calls that are in a callback
};

int next_key_number = first_key_number;

// Never destructed: a program may call MPI_Finalize from an exit handler.
std::map<int, AttributeKey>& attribute_keys() {
    static auto* const keys = new std::map<int, AttributeKey>;
    return *keys;
}

AttributeKey& key_from(ObjectKind kind, int number) {
    const auto found = attribute_keys().find(number);
    if (found == attribute_keys().end())
        fail(MPI_ERR_KEYVAL, "the attribute key %d is predefined, freed or not a key", number);
    if (found->second.kind != kind)
        fail(MPI_ERR_KEYVAL, "the attribute key %d is for another kind of object", number);
    return found->second;
}

void forget_key_if_unused(int number, const AttributeKey& key) {
    if (key.freed && key.uses == 0)
        attribute_keys().erase(number);
}

// Keeps a key alive across a callback, which may free it.
class HeldKey {
public:
    HeldKey(ObjectKind kind, int number) : key_(key_from(kind, number)), number_(number) {
        ++key_.uses;
    }
    ~HeldKey() {
        --key_.uses;
        forget_key_if_unused(number_, key_);
    }
    HeldKey(const HeldKey&) = delete;
    HeldKey& operator=(const HeldKey&) = delete;

    AttributeKey* operator->() const { return &key_; }

private:
    AttributeKey& key_;
    int number_;
};

template <class Callback, class... Arguments>
void run_attribute_callback(const char* role, Callback* callback, Arguments... arguments) {
    const int code = [&] {
        const Unlocked for_the_callback;
        return callback(arguments...);
    }();
    if (code != MPI_SUCCESS)
        fail(is_error_code(code) ? code : MPI_ERR_OTHER, "an attribute's %s callback returned %d",
             role, code);
}

} // namespace

int create_key(ObjectKind kind, CopyAttribute* copy, DeleteAttribute* erase, void* state) {
    require(next_key_number < INT_MAX, MPI_ERR_OTHER, "no attribute key is left");
    attribute_keys().emplace(next_key_number, AttributeKey{kind, copy, erase, state});
    return next_key_number++;
}

void free_key(ObjectKind kind, int& key) {
    AttributeKey& found = key_from(kind, key);
    found.freed = true;
    forget_key_if_unused(std::exchange(key, MPI_KEYVAL_INVALID), found);
}

std::optional<void*> Attributes::find(AttributeOwner owner, int key) const {
    key_from(owner.kind, key);
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    return found == entries_.end() ? std::nullopt : std::optional(found->value);
}

void Attributes::set(AttributeOwner owner, int key, void* value) {
    const HeldKey held(owner.kind, key);
    // Another thread may set it again while the old value's callback runs.
    while (find(owner, key))
        erase(owner, key);
    entries_.push_back({key, value});
    ++held->uses;
}

// The entry goes first, so that two threads cannot both delete its value.
void Attributes::erase(AttributeOwner owner, int key) {
    const HeldKey held(owner.kind, key);
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end())
        return;
    const Entry entry = *found;
    entries_.erase(found);
    try {
        if (held->erase)
            run_attribute_callback("delete", held->erase, owner.handle, key, entry.value,
                                   held->state);
    } catch (const Error&) {
        entries_.push_back(entry);
        throw;
    }
    --held->uses;
}

void Attributes::erase_all(AttributeOwner owner) {
    while (!entries_.empty())
        erase(owner, entries_.back().key);
}

void Attributes::copy_all(AttributeOwner owner, Attributes& copies) const {
    for (const Entry& listed : std::vector(entries_)) {
        // An earlier callback may have deleted or replaced it.
        const auto current = std::ranges::find(entries_, listed.key, &Entry::key);
        if (current == entries_.end())
            continue;
        const HeldKey held(owner.kind, listed.key);
        void* copy = current->value;
        int keeps = held->copy != nullptr ? 1 : 0;
        if (held->copy && held->copy != reinterpret_cast<CopyAttribute*>(MPI_DUP_FN))
            run_attribute_callback("copy", held->copy, owner.handle, listed.key, held->state, copy,
                                   static_cast<void*>(&copy), &keeps);
        if (keeps != 0) {
            copies.entries_.push_back({listed.key, copy});
            ++held->uses;
        }
    }
}

void write_attribute(std::optional<void*> value, void* destination, int* found) {
    require(destination != nullptr && found != nullptr, MPI_ERR_ARG, "a pointer argument is null");
    *found = value ? 1 : 0;
    if (value)
        std::memcpy(destination, static_cast<const void*>(&*value), sizeof(void*));
}

} // namespace minimpi
