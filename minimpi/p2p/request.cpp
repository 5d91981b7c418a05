// The life of a request, from the free list and back.
#include "p2p/request.hpp"

#include "core/cache_line.hpp"
#include "core/component.hpp"
#include "core/free_list.hpp"
#include "core/progress.hpp"

#include <cinttypes>
#include <cstdio>

namespace minimpi {
namespace {

// About a page.
constexpr std::size_t requests_per_growth = 15;

constinit FreeList request_blocks;

int open_requests() {
    return request_blocks.init(request_bytes_max, cache_line_bytes(), requests_per_growth);
}

void close_requests() {
    request_blocks.close();
}

void run_method(void (*RequestMethods::*method)(Request&), Request& request) {
    if (request.methods && request.methods->*method)
        (request.methods->*method)(request);
}

int destroy_request(Request& request) {
    request.outcome.error = MPI_SUCCESS;
    run_method(&RequestMethods::dispose, request);
    const int error = request.outcome.error;
    give_back_request(request);
    return error;
}

[[gnu::noinline]] void pass_completion_on(Request& request) {
    if (request.abandoned)
        destroy_request(request);
    else if (--request.whole->parts_pending == 0)
        complete(*request.whole);
}

} // namespace

extern const Component request_component{"p2p", "requests", open_requests, close_requests, nullptr};

void* take_request_block() {
    return request_blocks.take();
}

Request* request_from(MPI_Request handle) {
    if (handle == MPI_REQUEST_NULL)
        return nullptr;
    Request* request = object_behind<Request>(handle);
    require(request && !request->abandoned, MPI_ERR_REQUEST,
            "the request was never made, or has been freed");
    return request;
}

void start(Request& request) {
    request.state = Request::State::active;
    request.outcome = {};
    request.undeniable = false;
    request.times_left_out = 0;
    run_method(&RequestMethods::start, request);
}

void Request::start() {
    minimpi::start(*this);
}

void complete(Request& request) {
    request.state = Request::State::complete;
    if (request.abandoned || request.whole) [[unlikely]]
        pass_completion_on(request);
    wake_local_threads();
}

int free_request(Request& request) {
    check::on<check::request_freed>(request);
    // The request keeps its token: a freed receive is still matched.
    control::Token token = request.token;
    control::finish(token);
    if (request.state != Request::State::active)
        return destroy_request(request);
    request.abandoned = true;
    return MPI_SUCCESS;
}

void give_back_request(Request& request) {
    request.destruct();
    request_blocks.give_back(&request);
}

void name_awaited(const Request& request) {
    if (request.methods && request.methods->name_awaited)
        request.methods->name_awaited(request);
    else
        control::awaits(request.token, control::no_peer);
}

void wait_for(const Request& request) {
    if (!request.is_complete())
        wait_until([&] { return request.is_complete(); }, [&] { name_awaited(request); });
}

const Outcome& reveal(Request& request) {
    request.undeniable = true;
    check::on<check::request_revealed>(request);
    run_method(&RequestMethods::reveal, request);
    control::finish(request.token);
    return request.outcome;
}

void fail_request(int code, const Outcome& outcome, const ErrorScope* scope) {
    Error error{code, {}, scope ? scope->handle : nullptr};
    if (outcome.error == MPI_ERR_TRUNCATE)
        std::snprintf(error.cause.data(), error.cause.size(),
                      "message truncated: rank %d sent more, with tag %d, than the %" PRIu64
                      " bytes that the receive has room for",
                      outcome.source, outcome.tag, outcome.bytes);
    else
        std::snprintf(error.cause.data(), error.cause.size(), "a request failed with error %d",
                      outcome.error);
    throw error;
}

} // namespace minimpi
