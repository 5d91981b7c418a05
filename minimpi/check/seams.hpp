// The calls through which the rest of minimpi shows the misuse checks what happens, as in
//
//     check::on<check::send_started>(send);
//
// Each is one branch without a scheduler.
#pragma once

#include "control/seams.hpp"

namespace minimpi {
class Object;
struct Error;
struct Request;
namespace p2p {
struct Send;
struct Receive;
struct Arrival;
} // namespace p2p
namespace coll {
class Schedule;
}
namespace rma {
struct Window;
struct Order;
struct Begun;
} // namespace rma
} // namespace minimpi

namespace minimpi::check {

// Keeps the baton with this thread even in instrumented code: so the checks need no locks.
class Shield {
public:
    Shield() { control::hooks->shield(+1); }
    ~Shield() { control::hooks->shield(-1); }
    Shield(const Shield&) = delete;
    Shield& operator=(const Shield&) = delete;
};

template <auto Step, class... Arguments>
[[gnu::cold, gnu::noinline]] auto shielded(const Arguments&... arguments) {
    const Shield shield;
    return Step(arguments...);
}

template <auto Step, class... Arguments>
inline void on(const Arguments&... arguments) {
    if (control::attached())
        shielded<Step>(arguments...);
}

// calls.cpp
enum class Callers : bool { by_thread_level, any_thread };
void call_entered(const char* function, const void* site, Callers callers);
void call_left();
void initialized(int thread_level);

// errors.cpp. For an error under a fatal handler. True if the user lets the call return its code.
bool error_is_allowed(const Error& error);

// handles.cpp
void object_made(const Object* object);
void object_destroyed(const Object* object);
bool object_exists(const void* handle);
// The running call may store a handle there, or clear the one that is there.
void handle_passed(const void* variable);

// messages.cpp
void send_started(const p2p::Send& send);
void send_cancelled(const p2p::Send& send);
void receive_started(const p2p::Receive& receive);
void message_accepted(const p2p::Receive& receive, const p2p::Arrival& arrival);

// collectives.cpp
void collective_enlisted(const coll::Schedule& schedule, const control::Operation& operation);
void collective_started(const coll::Schedule& schedule, control::Token token);

// requests.cpp
void operation_revealed(control::Token token);
void request_revealed(const Request& request);
void request_freed(const Request& request);

// transfers.cpp
void transfer_issued(const rma::Window& window, const rma::Order& order, const rma::Begun& begun);
enum class Reach : bool { origin, target };
// A synchronisation is about to complete the transfers to these ranks.
void transfers_completing(const rma::Window& window, std::span<const int> ranks, Reach reach);
void fence_passed(const rma::Window& window);

// finalize.cpp
void finalize_begun();
// All ranks are in MPI_Finalize, and have run their callbacks.
void finalize_ended();

} // namespace minimpi::check
