// Finds complete requests among the program's, and hands their results over.
#pragma once

#include "control/offer.hpp"
#include "p2p/request.hpp"

#include <span>

namespace minimpi {

// What becomes of a request once the program has been told that it is complete.
enum class Afterwards : bool { ends, stays };

// An array of handles, each checked once. Null and inactive requests count as complete for "all",
// and are passed over by "any" and "some".
class RequestSet {
public:
    explicit RequestSet(std::span<MPI_Request> handles, Afterwards afterwards = Afterwards::ends);

    bool has_active() const { return active_count_ > 0; }

    // Waits for them all, and concludes them.
    void complete_all(MPI_Status* statuses) const;
    // The calls that do not block do not poll either, unless a scheduler is attached.
    bool test_all() const;
    // The index of a complete request, or control::nothing. Needs an active request.
    int pick_any(control::Manner manner) const;
    // The indices of complete requests, in order; returns their number. Needs an active request.
    int pick_some(control::Manner manner, std::span<int> indices) const;

    // Both wait for their requests and report on them, then end them unless they stay, then throw
    // any error.
    void conclude(int index, MPI_Status* status) const;
    // `indices` maps each status to its request. Null stands for all of them, in order.
    void conclude_several(int count, const int* indices, MPI_Status* statuses) const;

private:
    int size() const { return static_cast<int>(handles_.size()); }
    const MPI_Request* end() const { return handles_.data() + handles_.size(); }
    Request* active(int index) const;
    bool is_pending(int index) const;
    int first_complete() const;
    void name_pending() const;
    void wait_for_all() const;

    std::span<MPI_Request> handles_;
    Afterwards afterwards_;
    int active_count_ = 0;
};

// Writes the standard's empty status, MPI_ERROR included.
void write_empty_status(MPI_Status* status);

} // namespace minimpi
