// Nothing runs in a process after SIGKILL, so a process of its own does the clean-up. It acts when
// its socket from the harness closes, which is also how a normal end tells it.
#include "process/janitor.hpp"

#include "base/descriptor_table.hpp"
#include "base/streams.hpp"

#include <csignal>
#include <sys/socket.h>

namespace mpirepro {
namespace {

// A batch system sends SIGTERM to every process of a job. A dying rank can still add a file, hence
// the second try.
constexpr const char* janitor_script = R"(
trap '' HUP INT TERM
while read -r latest; do groups=$latest; done
for group in $groups; do kill -KILL "-$group"; done
for path; do
    [ ! -e "$path" ] || rm -rf -- "$path" || { chmod -R u+rwx -- "$path"; rm -rf -- "$path"; }
done
)";

// Without an entry, clean-up merely comes a moment later.
constinit DescriptorTable lifelines;

void await_janitor(int lifeline) {
    shutdown(lifeline, SHUT_WR);
    for (char ignored = 0; read(lifeline, &ignored, 1) < 0 && errno == EINTR;) {
    }
}

void on_ending_signal(int signal) {
    lifelines.for_each(await_janitor);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

Janitor::Janitor(std::vector<std::filesystem::path> paths) : paths_(std::move(paths)) {
    auto [ours, theirs] = open_socket_pair(SOCK_STREAM);
    lifeline_ = std::move(ours);
    const Descriptor nowhere = open_null_device();
    Launch launch{.command = {"/bin/sh", "-c", janitor_script, "janitor"},
                  .environment = {{"PATH", "/usr/bin:/bin"}},
                  .input = theirs.get(),
                  .output = nowhere.get(),
                  .error = nowhere.get(),
                  .own_group = true};
    launch.command.insert(launch.command.end(), paths_.begin(), paths_.end());
    process_.emplace(launch);
    lifelines.add(lifeline_.get());
}

Janitor::~Janitor() {
    await_janitor(lifeline_.get());
    lifelines.remove(lifeline_.get());
    // The process may have been killed itself.
    std::error_code ignored;
    for (const std::filesystem::path& path : paths_)
        remove_all(path, ignored);
}

void Janitor::send_groups() const {
    std::string line;
    for (const pid_t group : groups_)
        line += std::to_string(group) + " ";
    line += "\n";
    send(lifeline_.get(), line.data(), line.size(), MSG_NOSIGNAL);
}

Janitor::Guard::Guard(Janitor& janitor, const Child& leader)
    : janitor_(janitor), group_(leader.id()) {
    janitor_.groups_.insert(group_);
    janitor_.send_groups();
}

Janitor::Guard::~Guard() {
    janitor_.groups_.erase(group_);
    janitor_.send_groups();
}

void clean_up_on_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, on_ending_signal) == SIG_IGN)
            std::signal(signal, SIG_IGN);
}

} // namespace mpirepro
