// Probes, matched probes, and the receives of what a matched probe took.
#include "p2p/probe.hpp"

#include "api/message_arguments.hpp"

using namespace minimpi;
using control::Manner;

namespace {

// A matched probe passes `taken`. Returns whether there was a message.
bool probe_for(const p2p::Address& from, Manner manner, MPI_Message* taken, MPI_Status* status) {
    const control::ScopedOperation operation(from.operation(control::Operation::Kind::probe, 0));
    if (from.peer == MPI_PROC_NULL) {
        if (taken)
            *taken = MPI_MESSAGE_NO_PROC;
        write_status(status, proc_null_outcome);
        return true;
    }
    p2p::Message* message = p2p::probe(from, manner, operation.token());
    if (taken)
        *taken = message ? reinterpret_cast<MPI_Message>(message) : MPI_MESSAGE_NULL;
    if (!message)
        return false;
    write_status(status, {message->bytes, message->envelope.source, message->envelope.tag});
    if (taken) {
        p2p::claim(*message, operation.token());
        message->comm = from.comm;
        from.comm->retain();
    }
    return true;
}

// Calls `receive` with the address and the message behind a handle, which it clears.
template <class Receive>
void use_message(MPI_Message& handle, Receive receive) {
    p2p::Message* message = object_behind<p2p::Message>(handle);
    require(message || handle == MPI_MESSAGE_NO_PROC, MPI_ERR_ARG,
            "the message is null, received already or not a message");
    handle = MPI_MESSAGE_NULL;
    receive(message ? p2p::Address{message->comm, message->envelope.source, message->envelope.tag}
                    : p2p::Address{&self_communicator(), MPI_PROC_NULL, MPI_ANY_TAG},
            message);
}

// What an error in receiving this message is raised on.
void* communicator_of_message(const MPI_Message* handle) {
    const p2p::Message* message = handle ? object_behind<p2p::Message>(*handle) : nullptr;
    return message ? message->comm->handle : nullptr;
}

} // namespace

MINIMPI_EXPORT(Probe);
int PMPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        probe_for(api::source(comm, source, tag), Manner::waits, nullptr, status);
    });
}

MINIMPI_EXPORT(Iprobe);
int PMPI_Iprobe(int source, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        int& found = api::out(flag);
        found = probe_for(api::source(comm, source, tag), Manner::polls, nullptr, status);
    });
}

MINIMPI_EXPORT(Mprobe);
int PMPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        probe_for(api::source(comm, source, tag), Manner::waits, &api::out(message), status);
    });
}

MINIMPI_EXPORT(Improbe);
int PMPI_Improbe(int source, int tag, MPI_Comm comm, int* flag, MPI_Message* message,
                 MPI_Status* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        int& found = api::out(flag);
        found =
            probe_for(api::source(comm, source, tag), Manner::polls, &api::out(message), status);
    });
}

MINIMPI_EXPORT(Mrecv);
int PMPI_Mrecv(void* buf, int count, MPI_Datatype datatype, MPI_Message* message,
               MPI_Status* status) {
    return api::call(MINIMPI_HERE, communicator_of_message(message), [&] {
        const p2p::Buffer buffer = api::message_buffer(buf, count, datatype);
        use_message(api::out(message), [&](const p2p::Address& from, p2p::Message* taken) {
            p2p::OnStack<p2p::Receive> receive(from, buffer, p2p::Origin::blocking_call, taken);
            receive.start();
            api::finish_blocking(receive, status);
        });
    });
}

MINIMPI_EXPORT(Imrecv);
int PMPI_Imrecv(void* buf, int count, MPI_Datatype datatype, MPI_Message* message,
                MPI_Request* request) {
    return api::call(MINIMPI_HERE, communicator_of_message(message), [&] {
        const p2p::Buffer buffer = api::message_buffer(buf, count, datatype);
        use_message(api::out(message), [&](const p2p::Address& from, p2p::Message* taken) {
            api::hand_out<p2p::Receive>(request, api::Lifetime::one_use, from, buffer,
                                        p2p::Origin::request, taken);
        });
    });
}
