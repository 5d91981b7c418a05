// Ends an operation when its request does, and finds those that never end.
#include "check/requests.hpp"

#include "check/buffers.hpp"
#include "check/messages.hpp"
#include "check/transfers.hpp"
#include "p2p/request.hpp"

namespace minimpi::check {

using Kind = control::Operation::Kind;

void operation_revealed(control::Token token) {
    Pending* pending = find_pending(token);
    if (pending == nullptr)
        return;
    return_buffers(*pending);
    if (RunningCall& running = running_call(); pending->truncated_send.function != nullptr &&
                                               running.truncated_receive.function == nullptr) {
        running.truncated_receive = pending->call;
        running.other_side = pending->truncated_send;
    }
    if (pending->kind == Kind::rma)
        note_transfer_request_complete(token);
    forget_pending(token);
}

void request_revealed(const Request& request) {
    operation_revealed(request.token);
}

// From here on, only the program knows when the buffers are its own again.
void request_freed(const Request& request) {
    const Pending* pending = find_pending(request.token);
    if (pending == nullptr)
        return;
    if (pending->kind == Kind::receive)
        note_unattended_receive();
    if (pending->kind == Kind::collective && request.scope->error_handler == MPI_ERRORS_ARE_FATAL)
        report(Check::invalid_request, this_call(), pending->call,
               "the request of a pending collective may not be freed");
    forget_pending(request.token);
}

void report_unfinished_operations() {
    for_each_pending([](const Pending& pending) {
        if (pending.kind == Kind::receive)
            note_unattended_receive();
        report(pending.kind == Kind::rma ? Check::rma_epoch : Check::request_unfinished,
               pending.call, this_call(), "nothing has completed the %s before MPI_Finalize",
               pending.call.function);
    });
}

} // namespace minimpi::check
