// The calls that wait for, or test, one request or all, any or some of several.
#include "api/entry.hpp"
#include "p2p/completion.hpp"

using namespace minimpi;
using control::Manner;

namespace {

RequestSet requests_to_complete(Manner manner, MPI_Request* handles, int count) {
    const RequestSet requests(api::array(handles, count));
    if (manner == Manner::polls)
        poll_once();
    return requests;
}

void conclude_all(const RequestSet& requests, int count, MPI_Status* statuses) {
    requests.conclude_several(count, [](int index) { return index; }, statuses);
}

void complete_any(Manner manner, int count, MPI_Request* handles, int& index, int& flag,
                  MPI_Status* status) {
    const RequestSet requests = requests_to_complete(manner, handles, count);
    index = MPI_UNDEFINED;
    flag = true;
    if (!requests.has_active())
        return write_empty_status(status);
    const int picked = requests.pick_any(manner);
    flag = picked != control::nothing;
    if (flag) {
        index = picked;
        requests.conclude(picked, status);
    }
}

void complete_some(Manner manner, int count, MPI_Request* handles, int& completed, int* indices,
                   MPI_Status* statuses) {
    const RequestSet requests = requests_to_complete(manner, handles, count);
    completed = MPI_UNDEFINED;
    if (!requests.has_active())
        return;
    completed = requests.pick_some(manner, api::array(indices, count));
    requests.conclude_several(completed, [&](int i) { return indices[i]; }, statuses);
}

} // namespace

MINIMPI_EXPORT(Wait);
int PMPI_Wait(MPI_Request* request, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests = requests_to_complete(Manner::waits, request, 1);
        requests.wait_for_all();
        requests.conclude(0, status);
    });
}

MINIMPI_EXPORT(Test);
int PMPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests = requests_to_complete(Manner::polls, request, 1);
        api::out(flag) = requests.test_all();
        if (*flag)
            requests.conclude(0, status);
    });
}

MINIMPI_EXPORT(Waitall);
int PMPI_Waitall(int count, MPI_Request handles[], MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests = requests_to_complete(Manner::waits, handles, count);
        requests.wait_for_all();
        conclude_all(requests, count, statuses);
    });
}

MINIMPI_EXPORT(Testall);
int PMPI_Testall(int count, MPI_Request handles[], int* flag, MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        const RequestSet requests = requests_to_complete(Manner::polls, handles, count);
        api::out(flag) = requests.test_all();
        if (*flag)
            conclude_all(requests, count, statuses);
    });
}

MINIMPI_EXPORT(Waitany);
int PMPI_Waitany(int count, MPI_Request handles[], int* index, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        int flag = 0;
        complete_any(Manner::waits, count, handles, api::out(index), flag, status);
    });
}

MINIMPI_EXPORT(Testany);
int PMPI_Testany(int count, MPI_Request handles[], int* index, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_any(Manner::polls, count, handles, api::out(index), api::out(flag), status);
    });
}

MINIMPI_EXPORT(Waitsome);
int PMPI_Waitsome(int incount, MPI_Request handles[], int* outcount, int indices[],
                  MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_some(Manner::waits, incount, handles, api::out(outcount), indices, statuses);
    });
}

MINIMPI_EXPORT(Testsome);
int PMPI_Testsome(int incount, MPI_Request handles[], int* outcount, int indices[],
                  MPI_Status* statuses) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        complete_some(Manner::polls, incount, handles, api::out(outcount), indices, statuses);
    });
}
