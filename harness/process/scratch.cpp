// A temporary folder that goes away, with one process group, however the harness ends.
//
// Nothing runs in a process after SIGKILL, so a janitor process does the work. It acts when its
// socket from the harness closes, which is also how a normal end tells it.
#include "process/scratch.hpp"

#include "base/descriptor_table.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace mpirepro {
namespace {

// A dying rank can still add a file, hence the second try.
constexpr const char* janitor_script = R"(
group=0
while read -r latest; do group=$latest; done
[ "$group" = 0 ] || kill -KILL "-$group"
rm -rf -- "$1" || { chmod -R u+rwx -- "$1"; rm -rf -- "$1"; }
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

Scratch::Scratch() {
    // Unlike with mkdtemp, the janitor knows the name before the folder exists.
    std::array<std::uint64_t, 2> random{};
    checked(getentropy(random.data(), sizeof random), "name a temporary folder");
    folder_ = std::filesystem::absolute(std::filesystem::temp_directory_path()) /
              fmt::format("mpirepro-{:016x}{:016x}", random[0], random[1]);
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "create a socket");
    lifeline_ = Descriptor(ends[0]);
    const Descriptor janitor_end(ends[1]);
    const Descriptor nowhere(checked(open("/dev/null", O_WRONLY | O_CLOEXEC), "open /dev/null"));
    janitor_.emplace(Launch{.command = {"/bin/sh", "-c", janitor_script, "janitor", folder_},
                            .environment = {{"PATH", "/usr/bin:/bin"}},
                            .input = janitor_end.get(),
                            .output = nowhere.get(),
                            .error = nowhere.get(),
                            .own_group = true});
    checked(mkdir(folder_.c_str(), S_IRWXU), "create the temporary folder " + folder_.string());
    lifelines.add(lifeline_.get());
}

Scratch::~Scratch() {
    await_janitor(lifeline_.get());
    lifelines.remove(lifeline_.get());
}

void Scratch::guard_group(pid_t group) {
    const std::string line = std::to_string(group) + "\n";
    send(lifeline_.get(), line.data(), line.size(), MSG_NOSIGNAL);
}

void clean_up_on_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, on_ending_signal) == SIG_IGN)
            std::signal(signal, SIG_IGN);
}

} // namespace mpirepro
