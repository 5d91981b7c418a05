// Opens gdb on a rank that is being kept, stopped at its failure.
#include "process/debugger.hpp"

#include "process/child.hpp"
#include "process/moved_sources.hpp"

#include <csignal>
#include <fmt/core.h>
#include <iomanip>
#include <linux/futex.h>
#include <sstream>
#include <sys/syscall.h>
#include <unistd.h>

namespace mpirepro {
namespace {

std::vector<std::string> gdb_command(pid_t process) {
    std::vector<std::string> command{
        "gdb", "-q", "-iex", "set debuginfod enabled off", "-iex", "set pagination off"};
    for (const MovedFolder& folder : moved_sources()) {
        std::ostringstream rule;
        rule << "set substitute-path " << std::quoted(folder.from.string()) << ' '
             << std::quoted(folder.to.string());
        command.insert(command.end(), {"-iex", rule.str()});
    }
    command.insert(command.end(),
                   {"-p", std::to_string(process), "-ex", "continue", "-ex", "backtrace 20"});
    return command;
}

} // namespace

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
    Child gdb({.command = gdb_command(process), .output = gdb_output});
    const auto on_interrupt = std::signal(SIGINT, SIG_IGN); // Ctrl-C is gdb's now
    gdb.wait();
    std::signal(SIGINT, on_interrupt);
}

} // namespace mpirepro
