// Threads start, end and are joined under the baton.
#include "agent/libc/threads.hpp"

#include "agent/crashes.hpp"
#include "agent/libc/call.hpp"
#include "agent/libgomp.hpp"
#include "agent/modules.hpp"
#include "agent/shortage.hpp"

#include <climits>

namespace mpirepro::agent {
namespace {

pthread_key_t exit_key;

void on_thread_exit(void* round) {
    // Asking for further rounds lets the program's own destructors run while we hold the baton.
    const auto number = reinterpret_cast<std::uintptr_t>(round);
    Thread* self = controlled();
    if (self == nullptr)
        return;
    if (number < PTHREAD_DESTRUCTOR_ITERATIONS) {
        pthread_setspecific(exit_key, reinterpret_cast<void*>(number + 1));
        return;
    }
    look_for_shortage();
    Rank& rank = job->rank_of(*self);
    if (rank.threads_alive == 1)
        return; // the last thread goes on to end the process
    --rank.threads_alive;
    remove_signal_stack();
    this_thread = nullptr;
    if (self->id.index() == 0)
        rank.main_thread_left = true;
    else
        rank.exiting_thread = self->kernel_id;
    self->state = ThreadState::vacant;
    wake_waiters(self->id.rank(), self->handle);
    note_progress();
    pass_baton(*self);
}

void* run_controlled_thread(void* slot) {
    Thread& self = *static_cast<Thread*>(slot);
    await_first_turn(self);
    add_signal_stack();
    adopt_thread(self, __builtin_frame_address(0));
    intercept_libgomp(self);
    return self.routine(self.argument);
}

Thread* find_sibling(const Thread& self, pthread_t handle) {
    for (Thread& thread : job->slots())
        if (thread.state != ThreadState::vacant && thread.id.rank() == self.id.rank() &&
            thread.handle == handle && &thread != &self)
            return &thread;
    return nullptr;
}

int join_thread(const Caller& caller, pthread_t handle, void** result, std::uint64_t deadline_ns) {
    Thread& self = *this_thread;
    reach_call(self, caller, nullptr);
    while (find_sibling(self, handle) != nullptr) {
        if (!wait_cancellably(self, handle, deadline_ns))
            return ETIMEDOUT;
        pthread_testcancel();
    }
    return MPIREPRO_REAL(pthread_join)(handle, result);
}

// The destructor of LLVM's libomp, which runs after ours, spins until its workers are asleep.
[[gnu::destructor]] void let_libomp_settle() {
    Thread* self = controlled();
    if (self == nullptr || find_module("libomp") == nullptr)
        return;
    const auto is_awake_in_libomp = [&](const Thread& thread) {
        return &thread != self && thread.id.rank() == self->id.rank() &&
               (thread.state == ThreadState::runnable || thread.state == ThreadState::yielding) &&
               code_around(thread.call_site).begin ==
                   code_around(dlsym(RTLD_DEFAULT, "__kmpc_fork_call")).begin;
    };
    while (std::ranges::any_of(job->slots(), is_awake_in_libomp))
        reach_idle(*self, __builtin_return_address(0));
}

} // namespace

void prepare_threads() {
    pthread_key_create(&exit_key, on_thread_exit);
    pthread_atfork(nullptr, nullptr, [] { this_thread = nullptr; });
}

void adopt_thread(Thread& self, const void* stack_base) {
    self.handle = pthread_self();
    self.stack_base = static_cast<const char*>(stack_base);
    pthread_setspecific(exit_key, reinterpret_cast<void*>(1));
}

MPIREPRO_EXPORT int pthread_create(pthread_t* handle, const pthread_attr_t* attributes,
                                   void* (*routine)(void*), void* argument) noexcept {
    Thread* self = controlled();
    if (self == nullptr)
        return MPIREPRO_REAL(pthread_create)(handle, attributes, routine, argument);
    intercept_libgomp(*self);
    Thread& thread = add_thread(self->id.rank());
    thread.routine = routine;
    thread.argument = argument;
    const int error =
        MPIREPRO_REAL(pthread_create)(handle, attributes, run_controlled_thread, &thread);
    if (error != 0) {
        if (error == EAGAIN)
            note_shortage(error);
        thread.state = ThreadState::vacant;
        --job->rank_of(thread).threads_alive;
        return error;
    }
    thread.handle = *handle;
    block->outcome.threaded = true;
    note_progress();
    tell_libc_call(*self, MPIREPRO_CALLER, nullptr);
    if (story_is_wanted())
        tell(*self, {.type = Moment::Type::woke, .other = thread.id.packed});
    offer_switch(*self, MPIREPRO_CALLER, nullptr);
    return 0;
}

MPIREPRO_EXPORT int pthread_join(pthread_t handle, void** result) {
    return controlled() != nullptr ? join_thread(MPIREPRO_CALLER, handle, result, never_ns)
                                   : MPIREPRO_REAL(pthread_join)(handle, result);
}

MPIREPRO_EXPORT int pthread_timedjoin_np(pthread_t handle, void** result, const timespec* time) {
    return controlled() != nullptr ? join_thread(MPIREPRO_CALLER, handle, result, deadline_at(time))
                                   : MPIREPRO_REAL(pthread_timedjoin_np)(handle, result, time);
}

MPIREPRO_EXPORT int pthread_tryjoin_np(pthread_t handle, void** result) noexcept {
    Thread* self = controlled();
    if (self == nullptr || find_sibling(*self, handle) == nullptr)
        return MPIREPRO_REAL(pthread_tryjoin_np)(handle, result);
    reach_idle(*self, __builtin_return_address(0));
    return EBUSY;
}

MPIREPRO_EXPORT int pthread_cancel(pthread_t handle) {
    if (const Thread* self = controlled())
        if (Thread* target = find_sibling(*self, handle)) {
            if (target->cancellable && target->state != ThreadState::runnable)
                wake_thread(*target);
            else
                target->cancelled = true;
            note_progress();
        }
    return MPIREPRO_REAL(pthread_cancel)(handle);
}

MPIREPRO_EXPORT int sched_yield() noexcept {
    Thread* self = controlled();
    if (self == nullptr)
        return MPIREPRO_REAL(sched_yield)();
    note_call(*self, MPIREPRO_CALLER);
    reach_idle(*self, __builtin_return_address(0));
    return 0;
}

} // namespace mpirepro::agent
