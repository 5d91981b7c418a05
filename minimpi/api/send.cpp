// Sends of every mode: blocking, non-blocking and persistent.
#include "api/message_arguments.hpp"

using namespace minimpi;
using p2p::SendMode;

namespace {

struct SendArguments {
    const void* buffer;
    int count;
    MPI_Datatype datatype;
    int rank;
    int tag;
    MPI_Comm comm;
};

template <class Use>
int call_send(api::Site site, SendMode mode, const SendArguments& send, Use use) {
    return api::call(site, send.comm, [&] {
        const p2p::Address to = api::destination(send.comm, send.rank, send.tag);
        use(to, api::message_buffer(send.buffer, send.count, send.datatype), mode);
    });
}

int blocking_send(api::Site site, SendMode mode, const SendArguments& arguments) {
    return call_send(site, mode, arguments, [&](const auto&... checked) {
        if (mode == SendMode::standard || mode == SendMode::ready)
            return p2p::send_and_wait(checked...);
        p2p::OnStack<p2p::Send> send(checked..., p2p::Origin::blocking_call);
        send.start();
        api::finish_blocking(send, MPI_STATUS_IGNORE);
    });
}

int send_request(api::Site site, SendMode mode, api::Lifetime lifetime,
                 const SendArguments& arguments, MPI_Request* request) {
    return call_send(site, mode, arguments, [&](const auto&... checked) {
        api::hand_out<p2p::Send>(request, lifetime, checked..., p2p::Origin::request);
    });
}

} // namespace

#define MINIMPI_SEND_MODE(Blocking, Immediate, mode)                                               \
    MINIMPI_EXPORT(Blocking);                                                                      \
    int PMPI_##Blocking(const void* buf, int count, MPI_Datatype datatype, int dest, int tag,      \
                        MPI_Comm comm) {                                                           \
        return blocking_send(MINIMPI_HERE, mode, {buf, count, datatype, dest, tag, comm});         \
    }                                                                                              \
    MINIMPI_SEND_REQUEST(Immediate, mode, api::Lifetime::one_use)                                  \
    MINIMPI_SEND_REQUEST(Blocking##_init, mode, api::Lifetime::persistent)

#define MINIMPI_SEND_REQUEST(Name, mode, lifetime)                                                 \
    MINIMPI_EXPORT(Name);                                                                          \
    int PMPI_##Name(const void* buf, int count, MPI_Datatype datatype, int dest, int tag,          \
                    MPI_Comm comm, MPI_Request* request) {                                         \
        return send_request(MINIMPI_HERE, mode, lifetime, {buf, count, datatype, dest, tag, comm}, \
                            request);                                                              \
    }

// The two that nearly every message goes through are compiled in one piece.
extern "C" [[gnu::flatten]] decltype(PMPI_Send) PMPI_Send;
extern "C" [[gnu::flatten]] decltype(PMPI_Isend) PMPI_Isend;

MINIMPI_SEND_MODE(Send, Isend, SendMode::standard)
MINIMPI_SEND_MODE(Rsend, Irsend, SendMode::ready)
MINIMPI_SEND_MODE(Ssend, Issend, SendMode::synchronous)
MINIMPI_SEND_MODE(Bsend, Ibsend, SendMode::buffered)
