// The launcher's event loop.
#include "tools/mpiexec/supervisor.hpp"

#include "tools/mpiexec/outcome.hpp"
#include "tools/mpiexec/output.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace minimpi::launcher {
namespace {

// Once the job is over, its processes have this long to print their last words and exit.
constexpr std::chrono::milliseconds grace_period{250};

int watch_signals(const sigset_t& signals) {
    return checked(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "watch signals");
}

int watch_children() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    return watch_signals(signals);
}

// As in timeout(1).
constexpr int timeout_status = 124;

void export_number(const char* variable, int value) {
    setenv(variable, std::to_string(value).c_str(), 1);
}

class Supervisor {
public:
    Supervisor(int ranks, const sigset_t& stop_signals)
        : stop_signals_(stop_signals), stops_(watch_signals(stop_signals)), outcome_(ranks) {
        checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt the ranks' children");
        fcntl(notices_.read_end, F_SETFL, O_NONBLOCK);
        fcntl(notices_.write_end, F_SETFD, 0);
        export_number(job::size_variable, ranks);
        export_number(job::notice_variable, notices_.write_end);
        export_number(job::segment_variable,
                      checked(memfd_create("minimpi", 0), "make the shared segment"));
    }
    Supervisor(const Supervisor&) = delete;
    ~Supervisor() { kill_descendants(); }

    void start(const CommandLine& line, const Inheritance& inheritance) {
        int rank = 0;
        for (const Program& program : line.programs) {
            export_number(job::program_variable, static_cast<int>(&program - line.programs.data()));
            for (int copy = 0; copy < program.ranks; ++copy, ++rank) {
                const RankProcess process = start_rank(program, rank, inheritance);
                running_[process.pid] = rank;
                const auto label = line.label_lines ? '[' + std::to_string(rank) + "] " : "";
                streams_.emplace_back(process.output, output_, label);
                streams_.emplace_back(process.errors, errors_, label);
            }
        }
    }

    void run(int timeout_seconds) {
        if (timeout_seconds != 0)
            deadline_ = Clock::now() + std::chrono::seconds(timeout_seconds);
        const auto is_open = [](const Stream& stream) { return stream.descriptor() >= 0; };
        while ((!running_.empty() || std::ranges::any_of(streams_, is_open)) &&
               Clock::now() < deadline_) {
            await_events();
            pass_on_stop_signal();
            read_notices();
            reap_ranks();
            if (outcome_.must_end() || running_.empty())
                deadline_ = std::min(deadline_, Clock::now() + grace_period);
        }
        if (!running_.empty() && !outcome_.must_end())
            outcome_.fail(timeout_status, "the job was still running after its limit of " +
                                              std::to_string(timeout_seconds) + " s");
    }

    int finish() {
        kill_descendants();
        for (Stream& stream : streams_) {
            while (stream.forward()) {
            }
            stream.flush();
        }
        if (const int error = output_.error(); error != 0 && error != EPIPE)
            outcome_.fail(1, std::string("cannot write the output: ") + std::strerror(error));
        if (!outcome_.message().empty())
            errors_.write(message_prefix, outcome_.message() + '\n');
        return outcome_.status();
    }

private:
    void await_events() {
        std::vector<pollfd> watched;
        watched.reserve(streams_.size());
        auto wake_time = deadline_;
        for (const Stream& stream : streams_) {
            watched.push_back({stream.descriptor(), POLLIN});
            wake_time = std::min(wake_time, stream.flush_time());
        }
        for (const int descriptor : {notices_.read_end, exits_, stopped_ ? -1 : stops_})
            watched.push_back({descriptor, POLLIN});
        const auto delay = std::chrono::ceil<std::chrono::milliseconds>(wake_time - Clock::now());
        poll(watched.data(), watched.size(),
             wake_time == never ? -1 : std::max(0, static_cast<int>(delay.count())));

        const auto now = Clock::now();
        for (std::size_t index = 0; index < streams_.size(); ++index) {
            Stream& stream = streams_[index];
            if (watched[index].revents != 0)
                stream.forward();
            if (stream.flush_time() <= now)
                stream.flush();
        }
    }

    // The signal stays pending, which tells the sinks not to wait for their readers any more.
    void pass_on_stop_signal() {
        sigset_t pending;
        sigpending(&pending);
        for (int signal = 1; signal < NSIG && !stopped_; ++signal) {
            stopped_ =
                sigismember(&pending, signal) == 1 && sigismember(&stop_signals_, signal) == 1;
            if (!stopped_)
                continue;
            outcome_.note_signal(signal);
            for (const auto& [pid, rank] : running_)
                kill(pid, signal);
        }
    }

    void read_notices() {
        job::Notice notice{};
        while (read(notices_.read_end, &notice, sizeof notice) == sizeof notice)
            outcome_.note(notice);
    }

    void reap_ranks() {
        signalfd_siginfo first{};
        if (read(exits_, &first, sizeof first) <= 0)
            return;
        // SIGCHLDs merge into the earliest, which so names the cause of any exits that followed.
        reap(static_cast<pid_t>(first.ssi_pid));
        while (reap(-1)) {
        }
    }

    bool reap(pid_t which) {
        int wait_status = 0;
        const pid_t pid = waitpid(which, &wait_status, WNOHANG);
        if (const auto ended = running_.extract(pid)) {
            read_notices();
            outcome_.note_exit(ended.mapped(), wait_status);
        }
        return pid > 0;
    }

    sigset_t stop_signals_;
    int stops_;
    int exits_ = watch_children();
    Pipe notices_;
    Sink output_{STDOUT_FILENO, stops_};
    Sink errors_{STDERR_FILENO, stops_};
    std::vector<Stream> streams_;
    std::map<pid_t, int> running_; // to ranks
    Outcome outcome_;
    bool stopped_ = false;
    Clock::time_point deadline_ = never;
};

} // namespace

int supervise(const CommandLine& line, const Inheritance& inheritance,
              const sigset_t& stop_signals) {
    Supervisor supervisor(line.ranks, stop_signals);
    supervisor.start(line, inheritance);
    supervisor.run(line.timeout_seconds);
    return supervisor.finish();
}

} // namespace minimpi::launcher
