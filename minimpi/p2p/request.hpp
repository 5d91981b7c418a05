// An operation in flight. Messages, collectives, RMA and generalized requests derive from it.
#pragma once

#include "comm/communicator.hpp"
#include "control/seams.hpp"
#include "p2p/status.hpp"

#include <new>
#include <type_traits>

namespace minimpi {

struct Request;

// What differs between kinds of request. Each may be null.
struct RequestMethods {
    // Called on an active request. Sets the token, and sees to it that complete is called.
    void (*start)(Request&);
    // Called on an active or complete request. If null, MPI_Cancel is an error.
    void (*cancel)(Request&);
    // Calls control::awaits for each rank that has yet to act. If null, no rank is named.
    void (*name_awaited)(const Request&);
    // The program is being shown that the request is complete. May be called more than once.
    void (*reveal)(Request&);
    // The request is about to be freed.
    void (*dispose)(Request&);
};

struct Request : Object {
    static constexpr ObjectKind object_kind = ObjectKind::request;
    enum class State : std::uint8_t { inactive, active, complete };

    const RequestMethods* methods = nullptr;
    ErrorScope* scope = nullptr; // where its error is raised; the derived type keeps it alive
    Request* whole = nullptr;    // the request that it is a part of, which frees it
    Outcome outcome;
    control::Token token = control::no_token; // finished when the program learns of completion
    State state = State::inactive;
    std::uint8_t parts_pending = 0;
    bool persistent = false;
    bool undeniable = false;         // the program can know that it is complete: a test must say so
    bool abandoned = false;          // it has no owner, and is freed when it completes
    std::uint8_t times_left_out = 0; // by Waitsome or Testsome, since it completed

    // For a new request. Sends and receives hide it with their own, which saves the indirect call.
    void start();
    bool is_complete() const { return state == State::complete; }
    MPI_Request handle() { return reinterpret_cast<MPI_Request>(this); }
};

inline constexpr std::size_t request_bytes_max = 232;
void* take_request_block();

// An inactive request from the free list. No destructor runs: clean up in `dispose`.
template <class T = Request, class... Arguments>
T& make_request(Arguments&&... arguments) {
    static_assert(sizeof(T) <= request_bytes_max && std::is_trivially_destructible_v<T>);
    T* request = new (take_request_block()) T(std::forward<Arguments>(arguments)...);
    request->construct(ObjectKind::request);
    return *request;
}

// Null for MPI_REQUEST_NULL; fails with MPI_ERR_REQUEST for a bad handle.
Request* request_from(MPI_Request handle);

void start(Request& request);
// Wakes local waiters. An abandoned request is gone afterwards.
void complete(Request& request);
// Now, or if it is active, once it completes. Returns the error that `dispose` left in its outcome.
int free_request(Request& request);
// The last step of that, after `dispose`.
void give_back_request(Request& request);

void name_awaited(const Request& request);
void wait_for(const Request& request);

// Shows the program a complete request.
const Outcome& reveal(Request& request);
[[noreturn, gnu::cold]] void fail_request(int code, const Outcome& outcome,
                                          const ErrorScope* scope);
// Throws the outcome's error, if it has one.
inline void require_success(const Outcome& outcome, const ErrorScope* scope) {
    if (outcome.error != MPI_SUCCESS) [[unlikely]]
        fail_request(outcome.error, outcome, scope);
}

} // namespace minimpi
