// Runs any command once, and reads its failures from its output and exit status.
#include "watch/watch_run.hpp"

#include "process/signal_names.hpp"
#include "report/parse_report.hpp"
#include "watch/keeper.hpp"
#include "watch/streams.hpp"

#include <array>
#include <chrono>
#include <sys/wait.h>
#include <thread>

namespace mpirepro {

WatchedRun watch_once(const WatchOptions& options) {
    using namespace std::chrono;
    OutputPipe output;
    InputPipe input(options.input);
    Keeper keeper;
    {
        const std::jthread admission([&] { keeper.admit([](pid_t) {}); });
        keeper.start({.command = options.command,
                      .directory = options.directory,
                      .input = input.command_end(),
                      .output = output.command_end(),
                      .error = output.command_end()});
    }
    WatchedRun run;
    const auto deadline = steady_clock::now() + duration<double>(options.timeout_seconds);
    while (!keeper.command_status() && !keeper.tree_is_empty() && !run.timed_out) {
        std::array sources{output.awaited(), input.awaited(),
                           pollfd{keeper.news_descriptor(), POLLIN}};
        poll(sources.data(), sources.size(), 100);
        output.read_some();
        if (sources[1].revents != 0)
            input.advance();
        if (sources[2].revents != 0)
            keeper.read_news();
        else
            run.timed_out = steady_clock::now() > deadline;
    }
    keeper.kill_tree();
    while (output.read_some()) {
    }
    const int status = keeper.command_status().value_or(SIGKILL);
    run.exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    run.output = output.text();
    if (run.timed_out || run.exit_status == 125) {
        run.verdict = Verdict::unknown;
        run.reason = run.timed_out ? "the command timed out" : "the command cannot tell";
    } else if (status != 0) {
        run.verdict = Verdict::fail;
        run.failures = parse_report(run.output).failures;
        if (run.failures.empty())
            run.failures.push_back(
                WIFSIGNALED(status)
                    ? Signature{.kind = FailureKind::signal,
                                .signal = signal_name(WTERMSIG(status))}
                    : Signature{.kind = FailureKind::exit, .exit_status = run.exit_status});
    }
    return run;
}

} // namespace mpirepro
