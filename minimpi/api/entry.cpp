// Hands a failed call's error to the right error handler.
#include "api/entry.hpp"

#include "comm/communicator.hpp"
#include "error/codes.hpp"

namespace minimpi::api {
namespace {

// Null when MPI is not running, and so has no handlers.
const ErrorScope* scope_behind(void* handle) {
    if (process.phase != Process::Phase::running)
        return nullptr;
    if (const Communicator* comm = find_communicator(static_cast<MPI_Comm>(handle)))
        return comm;
    if (const Object* window = living_object(handle, ObjectKind::window))
        return static_cast<const ErrorScope*>(window);
    // Until MPI 4.0 such errors were MPI_COMM_WORLD's, and many programs set a handler only there.
    return self_communicator().has_initial_handler ? &world_communicator() : &self_communicator();
}

} // namespace

[[gnu::noinline]] void begin_visit(Site site, check::Callers callers) {
    control::hooks->enter(site.function, site.caller);
    check::shielded<check::call_entered>(site.function, site.caller, callers);
}

// In this order, because a thread that is switched away from on leaving is still in the call.
[[gnu::noinline]] void end_visit() {
    control::hooks->leave();
    check::shielded<check::call_left>();
}

[[gnu::noinline]] int raise(const char* function, void* handle, const Error& error) {
    const Locked locked;
    const ErrorScope* scope = scope_behind(error.raise_on ? error.raise_on : handle);
    void* handler = scope ? scope->error_handler : MPI_ERRORS_ARE_FATAL;
    if (const ErrorHandler* custom = object_behind<ErrorHandler>(handler)) {
        void* subject = scope->handle;
        int code = error.code;
        const auto callback = custom->function;
        const Unlocked for_the_callback;
        callback(&subject, &code);
    } else if (handler != MPI_ERRORS_RETURN) {
        if (control::attached() && check::shielded<check::error_is_allowed>(error))
            return error.code;
        const char* text = is_error_code(error.code) ? text_of_error(error.code) : "";
        fatal(error.code, "%s: %s (%s)", function, error.cause.data(),
              *text != '\0' ? text : "an error code of the program's");
    }
    return error.code;
}

// What a program does after such an error says nothing about it, so a scheduler hears of it first.
int refuse(Site site, void* handle) {
    return call_any_time(site, handle, [&] {
        if (control::attached())
            unsupported(site.function);
        fail(MPI_ERR_UNSUPPORTED_OPERATION, "minimpi does not support this function");
    });
}

void fail_outside_init_and_finalize() {
    fail(MPI_ERR_OTHER, process.phase == Process::Phase::before_init ? "called before MPI_Init"
                                                                     : "called after MPI_Finalize");
}

} // namespace minimpi::api
