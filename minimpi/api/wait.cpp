// The calls that wait for, or test, one request or all, any or some of several.
#include "api/entry.hpp"
#include "p2p/completion.hpp"

using namespace minimpi;
using control::Manner;

namespace {

// One of the ways to look at requests.
struct Look {
    Manner manner;
    Afterwards afterwards;
};
constexpr Look waiting{Manner::waits, Afterwards::ends};
constexpr Look testing{Manner::polls, Afterwards::ends};
constexpr Look peeking{Manner::polls, Afterwards::stays};

// Handles that stay are never written.
RequestSet requests_to_complete(Look look, const MPI_Request* handles, int count) {
    const RequestSet requests(api::array(const_cast<MPI_Request*>(handles), count),
                              look.afterwards);
    if (look.manner == Manner::polls)
        poll_once();
    return requests;
}

void complete_all_if_ready(Look look, int count, const MPI_Request* handles, int& flag,
                           MPI_Status* statuses) {
    const RequestSet requests = requests_to_complete(look, handles, count);
    flag = requests.test_all();
    if (flag)
        requests.conclude_several(count, nullptr, statuses);
}

void complete_any(Look look, int count, const MPI_Request* handles, int& index, int& flag,
                  MPI_Status* status) {
    const RequestSet requests = requests_to_complete(look, handles, count);
    index = MPI_UNDEFINED;
    flag = true;
    if (!requests.has_active())
        return write_empty_status(status);
    const int picked = requests.pick_any(look.manner);
    flag = picked != control::nothing;
    if (flag) {
        index = picked;
        requests.conclude(picked, status);
    }
}

void complete_some(Look look, int count, const MPI_Request* handles, int& completed, int* indices,
                   MPI_Status* statuses) {
    const RequestSet requests = requests_to_complete(look, handles, count);
    completed = MPI_UNDEFINED;
    if (!requests.has_active())
        return;
    completed = requests.pick_some(look.manner, api::array(indices, count));
    requests.conclude_several(completed, indices, statuses);
}

} // namespace

MINIMPI_EXPORT(Wait);
int PMPI_Wait(MPI_Request* request, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { requests_to_complete(waiting, request, 1).conclude(0, status); });
}

MINIMPI_EXPORT(Test);
int PMPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests = requests_to_complete(testing, request, 1);
        api::out(flag) = requests.test_all();
        if (*flag)
            requests.conclude(0, status);
    });
}

MINIMPI_EXPORT(Waitall);
int PMPI_Waitall(int count, MPI_Request handles[], MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { requests_to_complete(waiting, handles, count).complete_all(statuses); });
}

MINIMPI_EXPORT(Testall);
int PMPI_Testall(int count, MPI_Request handles[], int* flag, MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_all_if_ready(testing, count, handles, api::out(flag), statuses);
    });
}

MINIMPI_EXPORT(Waitany);
int PMPI_Waitany(int count, MPI_Request handles[], int* index, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        int flag = 0;
        complete_any(waiting, count, handles, api::out(index), flag, status);
    });
}

MINIMPI_EXPORT(Testany);
int PMPI_Testany(int count, MPI_Request handles[], int* index, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_any(testing, count, handles, api::out(index), api::out(flag), status);
    });
}

MINIMPI_EXPORT(Waitsome);
int PMPI_Waitsome(int incount, MPI_Request handles[], int* outcount, int indices[],
                  MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_some(waiting, incount, handles, api::out(outcount), indices, statuses);
    });
}

MINIMPI_EXPORT(Testsome);
int PMPI_Testsome(int incount, MPI_Request handles[], int* outcount, int indices[],
                  MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_some(testing, incount, handles, api::out(outcount), indices, statuses);
    });
}

MINIMPI_EXPORT(Request_get_status_all);
int PMPI_Request_get_status_all(int count, const MPI_Request handles[], int* flag,
                                MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_all_if_ready(peeking, count, handles, api::out(flag), statuses);
    });
}

MINIMPI_EXPORT(Request_get_status_any);
int PMPI_Request_get_status_any(int count, const MPI_Request handles[], int* index, int* flag,
                                MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_any(peeking, count, handles, api::out(index), api::out(flag), status);
    });
}

MINIMPI_EXPORT(Request_get_status_some);
int PMPI_Request_get_status_some(int incount, const MPI_Request handles[], int* outcount,
                                 int indices[], MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_some(peeking, incount, handles, api::out(outcount), indices, statuses);
    });
}
