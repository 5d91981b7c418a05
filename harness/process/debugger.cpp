// Opens gdb on a rank that is being kept, stopped at its failure.
#include "process/debugger.hpp"

#include "process/child.hpp"

#include <csignal>
#include <fmt/core.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace mpirepro {

void open_debugger(agent::RunBlock& block, ThreadId thread, int gdb_output) {
    const std::span views = block.threads.view();
    const auto view = std::ranges::find_if(
        views, [&](const agent::ThreadView& other) { return other.alive && other.id == thread; });
    if (view == views.end())
        throw std::runtime_error(fmt::format(
            "rank {} had exited by the end of the run, so gdb has nothing to show", thread.rank()));

    // The thread waits for a tracer, and then meets its failure again.
    view->debugger_wanted = 1;
    syscall(SYS_futex, &view->debugger_wanted, FUTEX_WAKE, 1);
    const pid_t process = block.processes[static_cast<std::size_t>(thread.rank())];
    Child gdb({.command = {"gdb", "-q", "-iex", "set debuginfod enabled off", "-iex",
                           "set pagination off", "-p", std::to_string(process), "-ex", "continue",
                           "-ex", "backtrace 20"},
               .output = gdb_output});
    const auto on_interrupt = std::signal(SIGINT, SIG_IGN); // Ctrl-C is gdb's now
    gdb.wait();
    std::signal(SIGINT, on_interrupt);
}

} // namespace mpirepro
