// Starts and ends MPI in a process.
#include "api/entry.hpp"
#include "comm/communicator.hpp"
#include "control/ending.hpp"
#include "core/component.hpp"
#include "core/progress.hpp"
#include "transport/meeting.hpp"
#include "transport/transport.hpp"

#include <cstdio>

using namespace minimpi;
using Phase = Process::Phase;

namespace {

int thread_level = MPI_THREAD_SINGLE;
pthread_t main_thread;

void initialize_runtime(int level) {
    require(process.phase == Phase::before_init, MPI_ERR_OTHER, "MPI is initialised only once");
    require(level == MPI_THREAD_SINGLE || level == MPI_THREAD_FUNNELED ||
                level == MPI_THREAD_SERIALIZED || level == MPI_THREAD_MULTIPLE,
            MPI_ERR_ARG, "there is no such thread level");
    read_job_variables();
    // Before the meeting, so that the launcher knows what it means if another rank just exits.
    notify_launcher(job::Notice::Event::initialized);
    thread_level = level;
    main_thread = pthread_self();
    process.threaded = level == MPI_THREAD_MULTIPLE;
    const Locked locked;
    tune_waiting();
    if (const int error = open_frameworks(all_components()); error != MPI_SUCCESS)
        fail(error, "a component did not open");
    transport::meet_all_ranks(control::no_token);
    process.phase = Phase::running;
    check::on<check::initialized>(level);
}

void finalize_runtime() {
    // First, and in this order: libraries clean up in these callbacks, and may still use all of
    // MPI.
    for (Communicator* comm : {&self_communicator(), &world_communicator()})
        comm->attributes.erase_all(comm->as_owner());
    check::on<check::finalize_begun>();
    {
        const control::ScopedOperation operation({.kind = control::Operation::Kind::collective,
                                                  .context = world_communicator().context});
        transport::flush();
        transport::meet_all_ranks(operation.token());
    }
    check::on<check::finalize_ended>();
    close_frameworks(all_components());
    process.phase = Phase::finalized;
    notify_launcher(job::Notice::Event::finalized);
}

} // namespace

MINIMPI_EXPORT(Init);
int PMPI_Init(int*, char***) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [] { initialize_runtime(MPI_THREAD_SINGLE); });
}

MINIMPI_EXPORT(Init_thread);
int PMPI_Init_thread(int*, char***, int required, int* provided) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        api::out(provided) = required;
        initialize_runtime(required);
    });
}

MINIMPI_EXPORT(Finalize);
int PMPI_Finalize() {
    return api::call(MINIMPI_HERE, nullptr, [] { finalize_runtime(); });
}

MINIMPI_EXPORT(Abort);
int PMPI_Abort(MPI_Comm, int errorcode) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        std::array<char, 64> message;
        std::snprintf(message.data(), message.size(), "MPI_Abort with error code %d", errorcode);
        control::end_job(control::Ending::abort, errorcode, message.data());
    });
}

MINIMPI_EXPORT(Initialized);
int PMPI_Initialized(int* flag) {
    return api::call_any_time(MINIMPI_HERE, nullptr,
                              [&] { api::out(flag) = process.phase != Phase::before_init; });
}

MINIMPI_EXPORT(Finalized);
int PMPI_Finalized(int* flag) {
    return api::call_any_time(MINIMPI_HERE, nullptr,
                              [&] { api::out(flag) = process.phase == Phase::finalized; });
}

MINIMPI_EXPORT(Query_thread);
int PMPI_Query_thread(int* provided) {
    return api::call(MINIMPI_HERE, nullptr, [&] { api::out(provided) = thread_level; });
}

MINIMPI_EXPORT(Is_thread_main);
int PMPI_Is_thread_main(int* flag) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { api::out(flag) = pthread_equal(pthread_self(), main_thread) != 0; });
}
