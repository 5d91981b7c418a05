// Notes how the traced processes end, and reads the stacks of those that end badly.
//
// A signal costs only its registers. Whether the program survived it shows when the process ends:
// the thread is then still in the handler, or it is not.
#pragma once

#include "base/processor.hpp"
#include "process/stack_reader.hpp"
#include "watch/role.hpp"

#include <csignal>
#include <map>

namespace mpirepro {

struct Death {
    // In rising order of blame, among the threads of one process.
    enum class Manner : std::uint8_t {
        ended_by_others, // a launcher's clean-up looks like this
        exited,
        aborted, // inside MPI_Abort, or MPI's handling of an error
        crashed
    };
    Manner manner = Manner::ended_by_others;
    std::uint64_t order = 0; // of the first sign of it
    Role role;
    Signature signature;
    std::optional<int> rank_that_left; // before this one, with status 0
};

// A signal with which a process outside the job asked one of the job's to end.
struct OutsideOrder {
    int signal;
    std::uint64_t order; // as for a death
};

bool is_request_to_end(int signal);

class DeathLog {
public:
    // The thread is stopped, before it takes the signal or on its way out.
    void on_signal(pid_t thread, const siginfo_t& signal);
    void on_exit(pid_t thread, int status);
    void on_reaped(pid_t thread, int status);

    // From now on the job is being ended, which is no failure.
    void close() { is_closed_ = true; }

    // In order. Helpers are there only if they crashed, and their parent did not go on to succeed.
    std::vector<Death> deaths() const;
    const std::optional<OutsideOrder>& first_outside_order() const { return outside_order_; }
    const std::string& stacks_missing() const { return stacks_missing_; }

private:
    struct Fault {
        siginfo_t signal;
        processor::Registers registers;
        std::uint64_t order;
    };
    struct ThreadSignals {
        std::vector<Fault> faults; // the latest few
        siginfo_t latest{};
        bool was_told_to_end = false;
    };
    struct Dying {
        Role role;
        std::unique_ptr<StackReader> reader;
        std::vector<Death> threads;
        bool was_told_to_end = false;
    };

    Dying& dying(pid_t process, pid_t thread, int status, bool has_faults);
    static const Fault* fatal_fault(pid_t thread, const ThreadSignals& signals, int status,
                                    StackReader* reader);
    static Death crash_of(pid_t thread, const Fault& fault, StackReader* reader);
    void note_success(pid_t process);

    std::map<pid_t, ThreadSignals> signals_;
    std::map<pid_t, Dying> dying_;
    std::map<pid_t, int> first_rank_to_leave_; // by parent
    std::vector<Death> deaths_;
    std::optional<OutsideOrder> outside_order_;
    std::uint64_t clock_ = 0;
    std::size_t ranks_read_ = 0;
    bool is_closed_ = false;
    std::string stacks_missing_;
};

} // namespace mpirepro
