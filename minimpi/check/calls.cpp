// Follows each thread into and out of MPI, and checks the calls against the thread level.
#include "check/calls.hpp"

#include "check/buffers.hpp"
#include "check/handles.hpp"
#include "core/process.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <mpi.h>

namespace minimpi::check {
namespace {

struct CallStack {
    std::size_t depth;
    std::array<RunningCall, 6> calls; // deeper ones share the last
};
constinit thread_local CallStack call_stack{};

struct ThreadRules {
    int level = MPI_THREAD_MULTIPLE;
    pthread_t main_thread{};
    Call initialization;
    Call inside; // the serialized call that is under way
};
constinit ThreadRules thread_rules;

// These help a thread to find out whether it may call MPI.
bool asks_about_threads(std::string_view function) {
    return function == "MPI_Query_thread" || function == "MPI_Is_thread_main";
}

void check_thread_level(RunningCall& running) {
    const Call& call = running.call;
    if (thread_rules.level == MPI_THREAD_SERIALIZED) {
        if (asks_about_threads(call.function))
            return;
        if (thread_rules.inside.function != nullptr)
            report(Check::thread_level, call, thread_rules.inside,
                   "two threads are in MPI at once, which needs MPI_THREAD_MULTIPLE");
        thread_rules.inside = call;
        running.is_serialized = true;
    } else if (pthread_equal(pthread_self(), thread_rules.main_thread) == 0 &&
               !asks_about_threads(call.function)) {
        report(Check::thread_level, call, thread_rules.initialization,
               "under %s, only the thread that initialised MPI may call %s",
               thread_rules.level == MPI_THREAD_SINGLE ? "MPI_THREAD_SINGLE"
                                                       : "MPI_THREAD_FUNNELED",
               call.function);
    }
}

} // namespace

RunningCall& running_call() {
    return call_stack
        .calls[std::clamp<std::size_t>(call_stack.depth, 1, call_stack.calls.size()) - 1];
}

void call_entered(const char* function, const void* site, Callers callers) {
    ++call_stack.depth;
    RunningCall& running = running_call();
    const bool knows_rank = process.phase != Process::Phase::before_init;
    // Field by field, since clearing the unused handles too would take longer than the rest.
    running.call = {function, site, knows_rank ? process.rank : control::this_rank};
    running.other_side = running.truncated_receive = {};
    running.handle_count = 0;
    running.is_serialized = false;
    if (thread_rules.level != MPI_THREAD_MULTIPLE && callers == Callers::by_thread_level &&
        call_stack.depth == 1 && process.phase == Process::Phase::running)
        check_thread_level(running);
}

void call_left() {
    RunningCall& running = running_call();
    while (running.handle_count > 0)
        note_handle_change(running.handles[--running.handle_count]);
    if (running.is_serialized)
        thread_rules.inside = {};
    --call_stack.depth;
}

void initialized(int thread_level) {
    Call& call = running_call().call;
    call.rank = process.rank;
    thread_rules = {thread_level, pthread_self(), call, {}};
    control::hooks->expect_finalize(call);
    control::hooks->watch_accesses(check_access);
}

void report(Check check, const Call& first, const Call& second, const char* format, ...) {
    std::array<char, 400> message;
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(message.data(), message.size(), format, arguments);
    va_end(arguments);
    control::hooks->misuse({check, message.data(), {first, second}});
}

} // namespace minimpi::check
