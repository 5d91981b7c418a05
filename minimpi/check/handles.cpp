// Tells living handles from freed and wild ones without reading through them, and finds leaks.
#include "check/handles.hpp"

#include "check/shared.hpp"
#include "datatype/datatype.hpp"
#include "p2p/request.hpp"

#include <algorithm>
#include <cstring>

namespace minimpi::check {
namespace {

struct Biography {
    Call latest;             // the call that handed it out or, once it is gone, destroyed it
    std::uint64_t order = 0; // of handing out
    std::uint32_t handles = 0;
    bool exists = true;
};

struct Biographies {
    HashMap<const void*, Biography> by_address;
    std::uint64_t handed_out = 0;
};

Biography* biography_of(const void* address) {
    auto& known = book_of_rank<Biographies>().by_address;
    const auto found = known.find(address);
    return found != known.end() ? &found->second : nullptr;
}

void* handle_in(const void* variable) {
    void* handle = nullptr;
    std::memcpy(static_cast<void*>(&handle), variable, sizeof handle);
    return handle;
}

// Null for what other checks report, for what cannot be freed, and for an info object, which may
// outlive MPI_Finalize.
const char* noun_for_leak(const Object& object) {
    if (object.is(ObjectKind::request))
        return static_cast<const Request&>(object).token == control::no_token ? "request" : nullptr;
    if (object.is(ObjectKind::datatype) &&
        static_cast<const Datatype&>(object).has(Datatype::parameterised))
        return nullptr;
    for (const auto& [kind, noun] : {std::pair{ObjectKind::communicator, "communicator"},
                                     {ObjectKind::group, "group"},
                                     {ObjectKind::datatype, "datatype"},
                                     {ObjectKind::op, "operator"},
                                     {ObjectKind::window, "window"},
                                     {ObjectKind::error_handler, "error handler"}})
        if (object.is(kind))
            return noun;
    return nullptr;
}

} // namespace

void object_made(const Object* object) {
    book_of_rank<Biographies>().by_address[object] = {};
}

void object_destroyed(const Object* object) {
    if (Biography* biography = biography_of(object))
        *biography = {.latest = biography->order != 0 ? this_call() : Call{}, .exists = false};
}

bool object_exists(const void* handle) {
    const Biography* biography = biography_of(handle);
    if (biography != nullptr && !biography->exists)
        running_call().other_side = biography->latest;
    return biography != nullptr && biography->exists;
}

void handle_passed(const void* variable) {
    RunningCall& running = running_call();
    const auto passed = std::span(running.handles).first(running.handle_count);
    if (passed.size() < running.handles.size() &&
        std::ranges::count(passed, variable, &PassedHandle::variable) == 0)
        running.handles[running.handle_count++] = {variable, handle_in(variable)};
}

// What the variable held before may be a left-over. That can only hide a leak, never invent one.
void note_handle_change(const PassedHandle& passed) {
    const void* const after = handle_in(passed.variable);
    const bool cleared = is_predefined(after);
    Biography* biography = biography_of(cleared ? passed.before : after);
    if (biography == nullptr || !biography->exists)
        return;
    if (cleared) {
        biography->handles -= biography->handles > 0 ? 1 : 0;
    } else if (after != passed.before || biography->order == 0) {
        ++biography->handles;
        biography->latest = this_call();
        biography->order = ++book_of_rank<Biographies>().handed_out;
    }
}

void report_leaks() {
    Map<std::uint64_t, std::pair<Call, const char*>> leaks;
    for (const auto& [address, biography] : book_of_rank<Biographies>().by_address)
        if (biography.handles > 0)
            if (const char* noun = noun_for_leak(*static_cast<const Object*>(address)))
                leaks[biography.order] = {biography.latest, noun};
    for (const auto& [order, leak] : leaks)
        report(Check::handle_leak, leak.first, {}, "the %s from %s is never freed", leak.second,
               leak.first.function);
}

} // namespace minimpi::check
