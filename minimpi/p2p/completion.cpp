// The logic behind the calls that wait and test.
#include "p2p/completion.hpp"

namespace minimpi {
namespace {

using control::ChoiceKind;
using control::Manner;

struct Conclusion {
    Outcome outcome;
    const ErrorScope* scope = nullptr;
};

Conclusion conclude_request(MPI_Request& handle, MPI_Status* status, Afterwards afterwards) {
    // Checked again, because an array may name a request twice.
    Request* request = request_from(handle);
    if (!request || !request->is_complete()) {
        write_empty_status(status);
        return {};
    }
    Conclusion conclusion{reveal(*request), request->scope};
    write_status(status, conclusion.outcome);
    int& error = conclusion.outcome.error;
    // The request may hold the last reference to what its error is about to be raised on.
    if (error != MPI_SUCCESS && request->scope) [[unlikely]]
        request->scope->retain();
    if (afterwards == Afterwards::stays)
        return conclusion;
    if (request->persistent) {
        request->state = Request::State::inactive;
        return conclusion;
    }
    handle = MPI_REQUEST_NULL;
    if (const int error_in_freeing = free_request(*request); error == MPI_SUCCESS)
        error = error_in_freeing;
    return conclusion;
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

RequestSet::RequestSet(std::span<MPI_Request> handles, Afterwards afterwards)
    : handles_(handles), afterwards_(afterwards) {
    for (MPI_Request handle : handles) {
        const Request* request = request_from(handle);
        active_count_ += request && request->state != Request::State::inactive;
    }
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

void RequestSet::conclude(int index, MPI_Status* status) const {
    const Conclusion conclusion = conclude_request(handles_[index], status, afterwards_);
    require_success(conclusion.outcome, conclusion.scope);
}

void RequestSet::conclude_several(int count, FunctionRef<int(int)> index_of,
                                  MPI_Status* statuses) const {
    const bool ignored = statuses == MPI_STATUSES_IGNORE;
    Conclusion failure;
    int errors_written = 0;
    for (int i = 0; i < count; ++i) {
        const Conclusion conclusion = conclude_request(
            handles_[index_of(i)], ignored ? MPI_STATUS_IGNORE : &statuses[i], afterwards_);
        if (failure.outcome.error == MPI_SUCCESS)
            failure = conclusion;
        if (failure.outcome.error != MPI_SUCCESS && !ignored) [[unlikely]] {
            while (errors_written < i)
                statuses[errors_written++].MPI_ERROR = MPI_SUCCESS;
            statuses[errors_written++].MPI_ERROR = conclusion.outcome.error;
        }
    }
    if (failure.outcome.error != MPI_SUCCESS)
        fail_request(MPI_ERR_IN_STATUS, failure.outcome, failure.scope);
}

} // namespace minimpi
