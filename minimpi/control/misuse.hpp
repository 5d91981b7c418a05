// The kinds of misuse that minimpi looks for under a scheduler, and how it reports one.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace minimpi::control {

// docs/checks.md describes them.
enum class Check : std::uint8_t {
    invalid_argument,
    invalid_handle,
    invalid_request,
    truncation,
    type_mismatch,
    ready_send,
    message_unreceived,
    collective_order,
    collective_root,
    collective_operator,
    collective_size,
    buffer_modified,
    buffer_read,
    buffer_overlap,
    request_unfinished,
    rma_epoch,
    rma_conflict,
    outside_init,
    thread_level,
    missing_finalize,
    handle_leak, // never more than a warning
};

// Users' scripts, schedules and cases hold these names.
inline constexpr auto check_names = std::to_array<std::string_view>(
    {"invalid-argument", "invalid-handle",      "invalid-request",    "truncation",
     "type-mismatch",    "ready-send",          "message-unreceived", "collective-order",
     "collective-root",  "collective-operator", "collective-size",    "buffer-modified",
     "buffer-read",      "buffer-overlap",      "request-unfinished", "rma-epoch",
     "rma-conflict",     "outside-init",        "thread-level",       "missing-finalize",
     "handle-leak"});
static_assert(check_names.size() == static_cast<std::size_t>(Check::handle_leak) + 1);

inline std::string_view name_of(Check check) {
    return check_names[static_cast<std::size_t>(check)];
}

// The rank of a call before MPI_Init, which only the scheduler knows.
inline constexpr std::int32_t this_rank = -1;

// An MPI call, or an access to memory. The ranks are forks of one process, so its pointers mean the
// same in all of them.
struct Call {
    const char* function = nullptr; // null for none
    const void* site = nullptr;     // the return address into the program
    std::int32_t rank = 0;
};

struct Misuse {
    Check check;
    const char* message;
    std::array<Call, 2> sides; // the second may be none
};

} // namespace minimpi::control
