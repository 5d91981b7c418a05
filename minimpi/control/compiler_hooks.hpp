// Defines every function that g++ 12 and clang 14 to 19 call under -fsanitize=thread.
//
// Include it in one file of a shared library, link that with libatomic, and first define
// MINIMPI_ON_ACCESS(address, size, kind). Its arguments are a `const void*`, a `std::size_t` and a
// minimpi::control::AccessKind. It expands in the exported function itself, before the operation,
// so __builtin_return_address(0) lies in the instrumented code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifndef MINIMPI_ON_ACCESS
#error "Define MINIMPI_ON_ACCESS(address, size, kind) before including compiler_hooks.hpp"
#endif

namespace minimpi::control {

enum class AccessKind : std::uint8_t {
    read,
    write,
    read_range,
    write_range,
    atomic_read,
    atomic_write,
    atomic_update,
};

} // namespace minimpi::control

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types
#define MINIMPI_HOOK extern "C" __attribute__((visibility("default")))

#define MINIMPI_REPORT(address, size, kind)                                                        \
    MINIMPI_ON_ACCESS(static_cast<const void*>(address), static_cast<std::size_t>(size),           \
                      ::minimpi::control::AccessKind::kind)

#define MINIMPI_PLAIN_HOOK(name, size, kind)                                                       \
    MINIMPI_HOOK void __tsan_##name##size([[maybe_unused]] void* address) {                        \
        MINIMPI_REPORT(address, size, kind);                                                       \
    }

#define MINIMPI_PLAIN_HOOKS(name, kind)                                                            \
    MINIMPI_PLAIN_HOOK(name, 1, kind)                                                              \
    MINIMPI_PLAIN_HOOK(name, 2, kind)                                                              \
    MINIMPI_PLAIN_HOOK(name, 4, kind)                                                              \
    MINIMPI_PLAIN_HOOK(name, 8, kind)                                                              \
    MINIMPI_PLAIN_HOOK(name, 16, kind)

MINIMPI_PLAIN_HOOKS(read, read)
MINIMPI_PLAIN_HOOKS(write, write)
MINIMPI_PLAIN_HOOKS(read_write, write)
MINIMPI_PLAIN_HOOKS(volatile_read, read)
MINIMPI_PLAIN_HOOKS(volatile_write, write)
// The compiler knows that these may be misaligned, and emits code that allows it: they are ranges.
MINIMPI_PLAIN_HOOKS(unaligned_read, read_range)
MINIMPI_PLAIN_HOOKS(unaligned_write, write_range)
MINIMPI_PLAIN_HOOKS(unaligned_read_write, write_range)
MINIMPI_PLAIN_HOOKS(unaligned_volatile_read, read_range)
MINIMPI_PLAIN_HOOKS(unaligned_volatile_write, write_range)

MINIMPI_HOOK void __tsan_read_range([[maybe_unused]] void* address, [[maybe_unused]] long size) {
    MINIMPI_REPORT(address, size, read_range);
}

MINIMPI_HOOK void __tsan_write_range([[maybe_unused]] void* address, [[maybe_unused]] long size) {
    MINIMPI_REPORT(address, size, write_range);
}

MINIMPI_HOOK void __tsan_vptr_read([[maybe_unused]] void* address) {
    MINIMPI_REPORT(address, sizeof(void*), read);
}

MINIMPI_HOOK void __tsan_vptr_update([[maybe_unused]] void* address, void* /*value*/) {
    MINIMPI_REPORT(address, sizeof(void*), write);
}

#define MINIMPI_COPY_HOOK(name)                                                                    \
    MINIMPI_HOOK void* __tsan_##name(void* to, const void* from, std::size_t size) {               \
        MINIMPI_REPORT(from, size, read_range);                                                    \
        MINIMPI_REPORT(to, size, write_range);                                                     \
        return std::name(to, from, size);                                                          \
    }

MINIMPI_COPY_HOOK(memcpy)
MINIMPI_COPY_HOOK(memmove)

MINIMPI_HOOK void* __tsan_memset(void* to, int value, std::size_t size) {
    MINIMPI_REPORT(to, size, write_range);
    return std::memset(to, value, size);
}

// The unnamed ints are memory orders. Sequential consistency satisfies each of them.
#define MINIMPI_UPDATE_HOOK(bits, Word, name, builtin)                                             \
    MINIMPI_HOOK Word __tsan_atomic##bits##_##name(Word* address, Word value, int) {               \
        MINIMPI_REPORT(address, sizeof(Word), atomic_update);                                      \
        return builtin(address, value, __ATOMIC_SEQ_CST);                                          \
    }

#define MINIMPI_SWAP_IF_EQUAL(address, expected, value)                                            \
    __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)

#define MINIMPI_COMPARE_HOOK(bits, Word, name)                                                     \
    MINIMPI_HOOK bool __tsan_atomic##bits##_##name(Word* address, Word* expected, Word value, int, \
                                                   int) {                                          \
        MINIMPI_REPORT(address, sizeof(Word), atomic_update);                                      \
        return MINIMPI_SWAP_IF_EQUAL(address, expected, value);                                    \
    }

#define MINIMPI_ATOMIC_HOOKS(bits, Word)                                                           \
    MINIMPI_HOOK Word __tsan_atomic##bits##_load(const Word* address, int) {                       \
        MINIMPI_REPORT(address, sizeof(Word), atomic_read);                                        \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    MINIMPI_HOOK void __tsan_atomic##bits##_store(Word* address, Word value, int) {                \
        MINIMPI_REPORT(address, sizeof(Word), atomic_write);                                       \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                        \
    }                                                                                              \
    MINIMPI_HOOK Word __tsan_atomic##bits##_compare_exchange_val(Word* address, Word expected,     \
                                                                 Word value, int, int) {           \
        MINIMPI_REPORT(address, sizeof(Word), atomic_update);                                      \
        MINIMPI_SWAP_IF_EQUAL(address, &expected, value);                                          \
        return expected;                                                                           \
    }                                                                                              \
    MINIMPI_COMPARE_HOOK(bits, Word, compare_exchange_strong)                                      \
    MINIMPI_COMPARE_HOOK(bits, Word, compare_exchange_weak)                                        \
    MINIMPI_UPDATE_HOOK(bits, Word, exchange, __atomic_exchange_n)                                 \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_add, __atomic_fetch_add)                                 \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_sub, __atomic_fetch_sub)                                 \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_and, __atomic_fetch_and)                                 \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_or, __atomic_fetch_or)                                   \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_xor, __atomic_fetch_xor)                                 \
    MINIMPI_UPDATE_HOOK(bits, Word, fetch_nand, __atomic_fetch_nand)

#ifdef __clang__
#pragma clang diagnostic ignored "-Watomic-alignment" // 128 bits go through libatomic
#endif
MINIMPI_ATOMIC_HOOKS(8, std::uint8_t)
MINIMPI_ATOMIC_HOOKS(16, std::uint16_t)
MINIMPI_ATOMIC_HOOKS(32, std::uint32_t)
MINIMPI_ATOMIC_HOOKS(64, std::uint64_t)
MINIMPI_ATOMIC_HOOKS(128, __uint128_t)

MINIMPI_HOOK void __tsan_atomic_thread_fence(int /*order*/) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

MINIMPI_HOOK void __tsan_atomic_signal_fence(int /*order*/) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

#define MINIMPI_EMPTY_HOOK(name, ...)                                                              \
    MINIMPI_HOOK void __tsan_##name(__VA_ARGS__) {}

MINIMPI_EMPTY_HOOK(init, void)
MINIMPI_EMPTY_HOOK(func_entry, void*)
MINIMPI_EMPTY_HOOK(func_exit, void*)
MINIMPI_EMPTY_HOOK(ignore_thread_begin, void)
MINIMPI_EMPTY_HOOK(ignore_thread_end, void)
// Annotations that libstdc++'s headers make when they see the sanitizer.
MINIMPI_EMPTY_HOOK(acquire, void*)
MINIMPI_EMPTY_HOOK(release, void*)
MINIMPI_EMPTY_HOOK(mutex_create, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_destroy, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_pre_lock, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_post_lock, void*, unsigned, int)
MINIMPI_EMPTY_HOOK(mutex_pre_unlock, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_post_unlock, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_pre_signal, void*, unsigned)
MINIMPI_EMPTY_HOOK(mutex_post_signal, void*, unsigned)
// NOLINTEND(bugprone-macro-parentheses)
