// Receives, and the calls that send and receive at once.
#include "api/message_arguments.hpp"
#include "core/progress.hpp"
#include "p2p/exchange.hpp"

using namespace minimpi;
using p2p::Origin;

namespace {

int receive_request(api::Site site, api::Lifetime lifetime, void* buffer, int count,
                    MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
                    MPI_Request* request) {
    return api::call(site, comm, [&] {
        const p2p::Address from = api::source(comm, source, tag);
        api::hand_out<p2p::Receive>(request, lifetime, from,
                                    api::message_buffer(buffer, count, datatype), Origin::request);
    });
}

struct Route {
    Route(MPI_Comm comm, int dest, int sendtag, int source, int recvtag)
        : to(api::destination(comm, dest, sendtag)), from(api::source(comm, source, recvtag)) {}

    p2p::Address to;
    p2p::Address from;
};

[[gnu::flatten, gnu::noinline]] void send_and_receive(const Route& route,
                                                      const p2p::Buffer& outgoing,
                                                      const p2p::Buffer& incoming,
                                                      MPI_Status* status) {
    p2p::OnStack<p2p::Send> send(route.to, outgoing, p2p::SendMode::standard,
                                 Origin::blocking_call);
    p2p::OnStack<p2p::Receive> receive(route.from, incoming, Origin::blocking_call);
    send.start();
    receive.start();
    wait_until([&] { return send.is_complete() && receive.is_complete(); },
               [&] {
                   for (const Request* half : std::initializer_list<Request*>{&send, &receive})
                       if (!half->is_complete())
                           name_awaited(*half);
               });
    api::finish_blocking(send, MPI_STATUS_IGNORE);
    api::finish_blocking(receive, status);
}

} // namespace

MINIMPI_EXPORT(Recv);
[[gnu::flatten]] int PMPI_Recv(void* buf, int count, MPI_Datatype datatype, int source, int tag,
                               MPI_Comm comm, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const p2p::Address from = api::source(comm, source, tag);
        p2p::OnStack<p2p::Receive> receive(from, api::message_buffer(buf, count, datatype),
                                           Origin::blocking_call);
        receive.start();
        api::finish_blocking(receive, status);
    });
}

MINIMPI_EXPORT(Irecv);
[[gnu::flatten]] int PMPI_Irecv(void* buf, int count, MPI_Datatype datatype, int source, int tag,
                                MPI_Comm comm, MPI_Request* request) {
    return receive_request(MINIMPI_HERE, api::Lifetime::one_use, buf, count, datatype, source, tag,
                           comm, request);
}

MINIMPI_EXPORT(Recv_init);
int PMPI_Recv_init(void* buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
                   MPI_Request* request) {
    return receive_request(MINIMPI_HERE, api::Lifetime::persistent, buf, count, datatype, source,
                           tag, comm, request);
}

MINIMPI_EXPORT(Sendrecv);
int PMPI_Sendrecv(const void* sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                  void* recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                  MPI_Comm comm, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Route route(comm, dest, sendtag, source, recvtag);
        const p2p::Buffer outgoing = api::message_buffer(sendbuf, sendcount, sendtype);
        const p2p::Buffer incoming = api::message_buffer(recvbuf, recvcount, recvtype);
        send_and_receive(route, outgoing, incoming, status);
    });
}

MINIMPI_EXPORT(Sendrecv_replace);
int PMPI_Sendrecv_replace(void* buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                          int source, int recvtag, MPI_Comm comm, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Route route(comm, dest, sendtag, source, recvtag);
        const p2p::Buffer buffer = api::message_buffer(buf, count, datatype);
        const auto copy = buffer.packed_copy();
        send_and_receive(route, {copy.get(), buffer.bytes()}, buffer, status);
    });
}

MINIMPI_EXPORT(Isendrecv);
int PMPI_Isendrecv(const void* sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                   void* recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                   MPI_Comm comm, MPI_Request* request) {
    return api::call(MINIMPI_HERE, comm, [&] {
        MPI_Request& handle = api::out(request);
        const Route route(comm, dest, sendtag, source, recvtag);
        const p2p::Buffer outgoing = api::message_buffer(sendbuf, sendcount, sendtype);
        const p2p::Buffer incoming = api::message_buffer(recvbuf, recvcount, recvtype);
        handle = p2p::start_exchange(route.to, outgoing, route.from, incoming).handle();
    });
}

MINIMPI_EXPORT(Isendrecv_replace);
int PMPI_Isendrecv_replace(void* buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                           int source, int recvtag, MPI_Comm comm, MPI_Request* request) {
    return api::call(MINIMPI_HERE, comm, [&] {
        MPI_Request& handle = api::out(request);
        const Route route(comm, dest, sendtag, source, recvtag);
        const p2p::Buffer buffer = api::message_buffer(buf, count, datatype);
        auto copy = buffer.packed_copy();
        const p2p::Buffer outgoing(copy.get(), buffer.bytes());
        handle =
            p2p::start_exchange(route.to, outgoing, route.from, buffer, std::move(copy)).handle();
    });
}
