// The logic behind the calls that wait and test.
#include "p2p/completion.hpp"

#include "p2p/pacing.hpp"
#include "p2p/transfer.hpp"

#include <algorithm>

namespace minimpi {
namespace {

using control::ChoiceKind;
using control::Manner;

// The first among several requests to have failed.
struct Failure {
    Outcome outcome;
    const ErrorScope* scope = nullptr;

    bool happened() const { return outcome.error != MPI_SUCCESS; }
};

[[gnu::cold, gnu::noinline]] void note_failure(Failure& first, const Outcome& outcome,
                                               ErrorScope* scope) {
    // The request may hold the last reference to what its error is about to be raised on.
    if (scope)
        scope->retain();
    if (!first.happened())
        first = {outcome, scope};
}

// Most requests are sends and receives that went well, and need less than half of the steps below.
bool ends_as_plain_transfer(MPI_Request& handle, MPI_Status* status) {
    if (handle == MPI_REQUEST_NULL) [[unlikely]]
        return false;
    auto& request = *reinterpret_cast<Request*>(handle);
    if (!request.is(ObjectKind::request) || !request.is_complete() || request.persistent ||
        request.outcome.error != MPI_SUCCESS ||
        (request.methods != &p2p::send_methods && request.methods != &p2p::receive_methods))
        [[unlikely]]
        return false;
    write_status(status, control::attached() ? reveal(request) : request.outcome);
    handle = MPI_REQUEST_NULL;
    check::on<check::request_freed>(request);
    p2p::dispose_transfer(request);
    give_back_request(request);
    return true;
}

// Returns the request's error. Only MPI_Wait and MPI_Waitall find it active; they go on to `end`.
int conclude_request(MPI_Request& handle, const MPI_Request* end, MPI_Status* status,
                     Afterwards afterwards, Failure& failure) {
    if (afterwards == Afterwards::ends && ends_as_plain_transfer(handle, status)) [[likely]]
        return MPI_SUCCESS;
    // Checked again, because an array may name a request twice.
    Request* request = request_from(handle);
    if (request && request->state == Request::State::active) [[unlikely]]
        p2p::wait_at_a_distance(*request, {&handle + 1, end});
    if (!request || !request->is_complete()) [[unlikely]] {
        write_empty_status(status);
        return MPI_SUCCESS;
    }
    const Outcome& outcome = reveal(*request);
    write_status(status, outcome);
    const int error = outcome.error;
    if (error != MPI_SUCCESS) [[unlikely]]
        note_failure(failure, outcome, request->scope);
    if (afterwards == Afterwards::stays) [[unlikely]]
        return error;
    if (request->persistent) {
        request->state = Request::State::inactive;
        return error;
    }
    handle = MPI_REQUEST_NULL;
    const int error_in_freeing = free_request(*request);
    if (error != MPI_SUCCESS || error_in_freeing == MPI_SUCCESS) [[likely]]
        return error;
    note_failure(failure, {.error = error_in_freeing}, nullptr);
    return error_in_freeing;
}

// MPI promises that Waitsome and Testsome starve no request.
bool is_included(Request& request) {
    constexpr std::uint8_t times_left_out_max = 12;
    return request.undeniable || request.times_left_out++ == times_left_out_max ||
           control::ask(ChoiceKind::request_included, request.token, true);
}

} // namespace

void write_empty_status(MPI_Status* status) {
    write_status(status, {});
    if (status != MPI_STATUS_IGNORE)
        status->MPI_ERROR = MPI_SUCCESS;
}

[[gnu::flatten]] RequestSet::RequestSet(std::span<MPI_Request> handles, Afterwards afterwards)
    : handles_(handles), afterwards_(afterwards) {
    active_count_ = static_cast<int>(std::ranges::count_if(handles, [](MPI_Request handle) {
        const Request* request = request_from(handle);
        return request && request->state != Request::State::inactive;
    }));
}

Request* RequestSet::active(int index) const {
    if (handles_[index] == MPI_REQUEST_NULL)
        return nullptr;
    auto* request = reinterpret_cast<Request*>(handles_[index]);
    return request->state == Request::State::inactive ? nullptr : request;
}

bool RequestSet::is_pending(int index) const {
    const Request* request = active(index);
    return request && !request->is_complete();
}

int RequestSet::first_complete() const {
    for (int i = 0; i < size(); ++i)
        if (active(i) && !is_pending(i))
            return i;
    return control::nothing;
}

void RequestSet::name_pending() const {
    for (int i = 0; i < size(); ++i)
        if (is_pending(i))
            name_awaited(*active(i));
}

// Each request is concluded while the later ones are still on their way. But a scheduler is told
// all that the call waits for, and sees none end before it returns.
void RequestSet::complete_all(MPI_Status* statuses) const {
    if (control::attached())
        wait_for_all();
    conclude_several(size(), nullptr, statuses);
}

void RequestSet::wait_for_all() const {
    for (int i = 0; i < size(); ++i)
        if (is_pending(i))
            wait_until([&] { return !is_pending(i); }, [&] { name_pending(); });
}

bool RequestSet::test_all() const {
    bool deniable = false;
    for (int i = 0; i < size(); ++i) {
        if (is_pending(i) && !control::attached())
            return false;
        deniable |= is_pending(i) || (active(i) && !active(i)->undeniable);
    }
    if (!control::attached() || !deniable)
        return true;
    const auto gather = [&](control::Offer& offer) {
        control::Token subject = control::no_token;
        offer.undeniable = true;
        for (int i = 0; i < size(); ++i) {
            if (is_pending(i))
                offer.not_ready.assign(1, 0);
            if (const Request* request = active(i)) {
                subject = request->token;
                offer.undeniable &= request->is_complete() && request->undeniable;
            }
        }
        if (offer.not_ready.empty())
            offer.add(0, subject);
    };
    return control::settle(ChoiceKind::request_pick, control::no_token, Manner::polls, gather,
                           [&] { name_pending(); }) != control::nothing;
}

int RequestSet::pick_any(Manner manner) const {
    if (control::attached() && (manner == Manner::polls || active_count_ > 1)) {
        const auto gather = [&](control::Offer& offer) {
            for (int i = 0; i < size(); ++i) {
                if (is_pending(i)) {
                    offer.not_ready.push_back(i);
                } else if (const Request* request = active(i)) {
                    offer.add(i, request->token);
                    offer.undeniable |= request->undeniable;
                }
            }
        };
        return control::settle(ChoiceKind::request_pick, control::no_token, manner, gather,
                               [&] { name_pending(); });
    }
    int index = control::nothing;
    const auto found = [&] { return (index = first_complete()) != control::nothing; };
    if (!found() && manner == Manner::waits)
        wait_until(found, [&] { name_pending(); });
    return index;
}

int RequestSet::pick_some(Manner manner, std::span<int> indices) const {
    const int picked = pick_any(manner);
    if (picked == control::nothing)
        return 0;
    int count = 0;
    for (int i = 0; i < size(); ++i) {
        Request* request = active(i);
        if (request && request->is_complete() && (i == picked || is_included(*request)))
            indices[count++] = i;
    }
    return count;
}

[[gnu::flatten]] void RequestSet::conclude(int index, MPI_Status* status) const {
    Failure failure;
    conclude_request(handles_[index], end(), status, afterwards_, failure);
    require_success(failure.outcome, failure.scope);
}

[[gnu::flatten]] void RequestSet::conclude_several(int count, const int* indices,
                                                   MPI_Status* statuses) const {
    const bool ignored = statuses == MPI_STATUSES_IGNORE;
    Failure failure;
    int errors_written = 0;
    for (int i = 0; i < count; ++i) {
        const int error =
            conclude_request(handles_[indices ? indices[i] : i], end(),
                             ignored ? MPI_STATUS_IGNORE : &statuses[i], afterwards_, failure);
        if (!ignored && failure.happened()) [[unlikely]] {
            while (errors_written < i)
                statuses[errors_written++].MPI_ERROR = MPI_SUCCESS;
            statuses[errors_written++].MPI_ERROR = error;
        }
    }
    if (failure.happened())
        fail_request(MPI_ERR_IN_STATUS, failure.outcome, failure.scope);
}

} // namespace minimpi
