// Runs any command once: serves its streams, waits for its end or its timeout, and gives a verdict.
#include "watch/watch_run.hpp"

#include "report/parse_report.hpp"
#include "watch/diagnosis.hpp"
#include "watch/hang_verdict.hpp"
#include "watch/outside_kill.hpp"
#include "watch/procfs.hpp"
#include "watch/streams.hpp"
#include "watch/tracer.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

namespace mpirepro {
namespace {

using Seconds = std::chrono::duration<double>;
using Moment = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

// What outlives the command has this long to end, or to turn out to be an MPI job.
constexpr Seconds lingering_time{1};
// After SIGTERM, launchers remove their segments and session folders. Open MPI takes a second.
constexpr Seconds clean_up_time{2};
constexpr int cannot_tell_status = 125;

Moment in(Seconds time) {
    return std::chrono::steady_clock::now() + time;
}

Environment environment_for(const WatchOptions& options) {
    Environment environment = current_environment();
    // LeakSanitizer needs ptrace itself, and fails a healthy program that is being traced.
    if (options.trace)
        environment["LSAN_OPTIONS"] += ":detect_leaks=0";
    return environment;
}

class WatchedJob {
public:
    explicit WatchedJob(const WatchOptions& options)
        : options_(options), input_(options.input),
          tracer_(keeper_, options.trace, options.timeout_seconds) {
        keeper_.start({.command = options.command,
                       .environment = environment_for(options),
                       .directory = options.directory,
                       .input = input_.command_end(),
                       .output = output_.command_end(),
                       .error = output_.command_end()});
    }

    WatchedRun run() {
        WatchedRun run{.timed_out = !await_end(in(Seconds(options_.timeout_seconds)))};
        tracer_.close_log();
        const std::uint64_t bytes_at_end = output_.bytes_seen();
        while (run.timed_out && tracer_.sample())
            serve_until(in(HangProbe::round_interval));
        if (keeper_.tree_is_empty())
            while (output_.read_some()) {
            }
        run.output = output_.text();
        const bool printed_meanwhile = output_.bytes_seen() > bytes_at_end;
        const int asked_to_end = ask_tree_to_end();
        run.left_running = run.timed_out ? 0 : asked_to_end;

        const Observations seen = tracer_.finish();
        const int status = keeper_.command_status().value_or(SIGKILL);
        run.exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        run.stacks_missing = seen.stacks_missing;
        if (run.timed_out)
            judge_timeout(run, seen, printed_meanwhile);
        else
            judge_end(run, seen, status);
        run.verdict = !run.failures.empty() ? Verdict::fail
                      : run.reason.empty()  ? Verdict::pass
                                            : Verdict::unknown;
        return run;
    }

private:
    // Also returns when the tree is empty or, if asked, when the command has ended.
    void serve_until(Moment deadline, bool or_command_ends = false) {
        while (!keeper_.tree_is_empty() && !(or_command_ends && keeper_.command_status())) {
            const double seconds_left = (deadline - in({})).count();
            if (seconds_left <= 0)
                return;
            std::array sources{output_.awaited(), input_.awaited(),
                               pollfd{keeper_.news_descriptor(), POLLIN}};
            poll(sources.data(), sources.size(),
                 1 + static_cast<int>(1000 * std::min(seconds_left, 60.0)));
            if (sources[0].revents != 0)
                output_.read_some();
            if (sources[1].revents != 0)
                input_.advance();
            if (sources[2].revents != 0)
                keeper_.read_news();
        }
    }

    // A job that the command left in the background is waited for. Any other daemon is not.
    bool await_end(Moment deadline) {
        serve_until(deadline, true);
        while (keeper_.command_status() || keeper_.tree_is_empty()) {
            serve_until(in(lingering_time));
            if (std::ranges::none_of(tree(), [](pid_t process) {
                    const Role role = role_of(process);
                    return role.is_launcher || (role.is_rank && role.uses_mpi);
                }))
                return true;
            if (in({}) >= deadline)
                break;
        }
        return false;
    }

    std::vector<pid_t> tree() const {
        return keeper_.tree_is_empty() ? std::vector<pid_t>{}
                                       : procfs::descendants_of(keeper_.id());
    }

    int ask_tree_to_end() {
        const std::vector<pid_t> processes = tree();
        for (const pid_t process : processes)
            kill(process, SIGTERM);
        serve_until(in(clean_up_time));
        return static_cast<int>(processes.size());
    }

    static void judge_end(WatchedRun& run, const Observations& seen, int status) {
        const bool blames_job = status != 0 && run.exit_status != cannot_tell_status;
        run.failures = blames_job ? failures_of_command(seen.deaths, run.output, status)
                                  : failures_of_ranks(seen.deaths, run.output);
        run.reason = outside_kill_of(run, seen);
        run.was_killed = !run.reason.empty();
        if (run.was_killed)
            run.failures.clear();
        else if (run.failures.empty() && status != 0)
            run.reason = "the command's exit status was 125, which means that it cannot tell";
    }

    void judge_timeout(WatchedRun& run, const Observations& seen, bool printed_meanwhile) const {
        run.standing = merge_stacks(seen.sampling);
        const std::string life = sign_of_life(seen.sampling, printed_meanwhile);
        if (life.empty()) {
            run.failures = failures_before_hang(seen.deaths, run.output);
            run.failures.push_back(hang_of(seen.sampling, run.standing));
            return;
        }
        run.failures = seen.is_traced ? failures_of_ranks(seen.deaths, run.output)
                                      : parse_report(run.output).failures;
        if (run.failures.empty())
            run.reason = fmt::format("the job was ended after {:g} s, but {}",
                                     options_.timeout_seconds, life);
    }

    const WatchOptions& options_;
    OutputPipe output_;
    InputPipe input_;
    Keeper keeper_;
    Tracer tracer_;
};

} // namespace

WatchedRun watch_once(const WatchOptions& options) {
    if (options.command.empty())
        throw std::runtime_error("no command was given. It goes after --");
    return WatchedJob(options).run();
}

} // namespace mpirepro
