// The rules for a job's exit status.
#include "tools/mpiexec/outcome.hpp"

#include <cstring>
#include <sys/wait.h>
#include <utility>

namespace minimpi::launcher {
namespace {

using Event = job::Notice::Event;

constexpr int signal_status_base = 128;

std::string name_rank(int rank) {
    return "rank " + std::to_string(rank);
}

std::string name_signal(int signal) {
    return "signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
}

// A status has eight bits, and a code such as 256 must not read as success.
int abort_status(int code) {
    const int status = code & 0xff;
    return status == 0 && code != 0 ? 1 : status;
}

} // namespace

void Outcome::note(const job::Notice& notice) {
    if (notice.rank < 0 || std::cmp_greater_equal(notice.rank, last_events_.size()))
        return;
    last_events_[notice.rank] = notice.event;
    if (notice.event == Event::aborted)
        fail(abort_status(notice.abort_code), name_rank(notice.rank) +
                                                  " aborted the job with code " +
                                                  std::to_string(notice.abort_code));
    any_initialized_ = true;
    check_all_joined();
}

void Outcome::note_exit(int rank, int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        const int signal = WTERMSIG(wait_status);
        fail(signal_status_base + signal,
             name_rank(rank) + " was killed by " + name_signal(signal));
        return;
    }
    const int status = WEXITSTATUS(wait_status);
    const auto exited = name_rank(rank) + " exited with status " + std::to_string(status);
    const auto last_event = last_events_[rank];
    if (last_event == Event::initialized) {
        fail(status == 0 ? 1 : status, exited + " without calling MPI_Finalize");
    } else if (status != 0) {
        record(status, exited);
        // After MPI_Finalize no rank waits for this one, so the others may finish their work.
        must_end_ |= last_event != Event::finalized;
    } else if (!last_event) {
        left_uninitialized_ = rank;
        check_all_joined();
    }
}

void Outcome::note_signal(int signal) {
    fail(signal_status_base + signal, "the job was stopped by " + name_signal(signal));
}

void Outcome::fail(int status, const std::string& message) {
    record(status, message);
    must_end_ = true;
}

void Outcome::record(int status, const std::string& message) {
    if (!message_.empty())
        return;
    status_ = status;
    message_ = message;
}

// A job in which no rank uses MPI is fine. In a mixed one, the MPI ranks would wait for ever.
void Outcome::check_all_joined() {
    if (any_initialized_ && left_uninitialized_)
        fail(1, name_rank(*left_uninitialized_) +
                    " exited without calling MPI_Init, which other ranks called");
}

} // namespace minimpi::launcher
