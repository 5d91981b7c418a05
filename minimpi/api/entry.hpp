// What every MPI call does around its own work: tell the scheduler, lock, and handle errors.
//
//     MINIMPI_EXPORT(Comm_rank);
//     int PMPI_Comm_rank(MPI_Comm comm, int* rank) {
//         return api::call(MINIMPI_HERE, comm,
//                          [&] { api::out(rank) = communicator_from(comm).rank; });
//     }
#pragma once

#include "check/seams.hpp"
#include "core/error.hpp"
#include "core/process.hpp"

#include <mpi.h>
#include <new>

// Exports PMPI_name, and MPI_name as an alias that a profiling library can replace. Both are
// strong, and so displace the stand-ins of unsupported/.
#define MINIMPI_EXPORT(name)                                                                       \
    extern "C" [[gnu::visibility("default")]] decltype(PMPI_##name) PMPI_##name;                   \
    extern "C"                                                                                     \
        [[gnu::visibility("default"), gnu::alias("PMPI_" #name)]] decltype(PMPI_##name) MPI_##name

// Only in the body of a PMPI_ function itself, whose name it takes without the P.
#define MINIMPI_HERE (::minimpi::api::Site{&__func__[1], __builtin_return_address(0)})

namespace minimpi::api {

struct Site {
    const char* function;
    const void* caller;
};

[[gnu::cold]] void begin_visit(Site site, check::Callers callers);
[[gnu::cold]] void end_visit();

// Brackets a call for the scheduler and the checks.
class Visit {
public:
    explicit Visit(Site site, check::Callers callers = check::Callers::any_thread) {
        if (control::attached())
            begin_visit(site, callers);
    }
    ~Visit() {
        if (control::attached())
            end_visit();
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
};

// Runs the error handler of a communicator or window, or a predefined one's if the handle is
// neither. Returns the code if the handler returns. Call it without the global lock.
[[gnu::cold]] int raise(const char* function, void* handle, const Error& error);
// The whole of a call that minimpi does not implement.
[[gnu::cold]] int refuse(Site site, void* handle);
[[noreturn, gnu::cold]] void fail_outside_init_and_finalize();

// For the few calls that are legal before MPI_Init and after MPI_Finalize. Takes no lock.
template <check::Callers Callers = check::Callers::any_thread, class Body>
[[gnu::always_inline]] inline int call_any_time(Site site, void* raise_on, Body body) {
    const Visit visit(site, Callers);
    try {
        body();
        return MPI_SUCCESS;
    } catch (const Error& error) {
        return raise(site.function, raise_on, error);
    } catch (const std::bad_alloc&) {
        return raise(site.function, raise_on, Error{MPI_ERR_NO_MEM});
    }
}

// The same, for those of them that share state between threads.
template <class Body>
int call_locked_any_time(Site site, Body body) {
    return call_any_time(site, nullptr, [&] {
        const Locked locked;
        body();
    });
}

inline void require_running() {
    if (process.phase != Process::Phase::running) [[unlikely]]
        fail_outside_init_and_finalize();
}

// `raise_on` is the call's MPI_Comm or MPI_Win, or null. The body returns nothing, or throws Error.
template <class Body>
[[gnu::always_inline]] inline int call(Site site, void* raise_on, Body body) {
    const auto locked_body = [&]() __attribute__((always_inline)) {
        require_running();
        const Locked locked;
        body();
    };
    return call_any_time<check::Callers::by_thread_level>(site, raise_on, locked_body);
}

template <class T, class... Handles>
concept OneOf = (std::is_same_v<T, Handles> || ...);

// What a pointer argument points at.
template <class T>
T& out(T* pointer) {
    require(pointer != nullptr, MPI_ERR_ARG, "a pointer argument is null");
    if constexpr (OneOf<T, MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_Group, MPI_Op, MPI_Request,
                        MPI_Win>)
        check::on<check::handle_passed>(static_cast<const void*>(pointer));
    return *pointer;
}

// An array argument, which may be null only if it is empty.
template <class T>
std::span<T> array(T* first, std::int64_t count) {
    require(count >= 0, MPI_ERR_COUNT, "the length of an array is negative");
    require(first != nullptr || count == 0, MPI_ERR_ARG, "an array argument is null");
    return {first, static_cast<std::size_t>(count)};
}

} // namespace minimpi::api
