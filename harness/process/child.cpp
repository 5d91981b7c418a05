// Starts a process and waits for it. The one file that includes Boost.Process.
#include "process/child.hpp"

#include "base/descriptor.hpp"
#include "process/signal_names.hpp"

// Boost 1.81 forgets this one when it is told to use std::filesystem.
#include <boost/optional.hpp>
#include <sys/prctl.h>

#include <boost/process/v2/process.hpp>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <sstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>

namespace mpirepro {
namespace {

namespace boost_process = boost::process::v2;

std::optional<rlimit> original_descriptor_limit;

// Boost's own initializers for these jobs do not link, or leak descriptors, before 1.86.
struct ChildSetup {
    const Launch& launch;
    std::vector<const char*> environment;
    pid_t parent = getpid();

    template <typename Launcher>
    boost_process::error_code on_setup(Launcher& launcher, const boost_process::filesystem::path&,
                                       const char* const*&) {
        launcher.env = environment.data();
        if constexpr (requires { launcher.fd_whitelist; })
            launcher.fd_whitelist.insert(launcher.fd_whitelist.end(), launch.inherited.begin(),
                                         launch.inherited.end());
        return {};
    }

    template <typename Launcher>
    boost_process::error_code on_exec_setup(Launcher&, const boost_process::filesystem::path&,
                                            const char* const*&) {
        errno = enter();
        return {errno, boost_process::system_category()};
    }

    // Boost would call exit, which writes the parent's buffered output a second time.
    template <typename Launcher>
    void on_exec_error(Launcher&, const boost_process::filesystem::path&, const char* const*&,
                       const boost_process::error_code&) {
        _exit(127);
    }

    int enter() const {
        if (dup2(launch.input, 0) < 0 || dup2(launch.output, 1) < 0 || dup2(launch.error, 2) < 0 ||
            (launch.own_group && setsid() < 0) ||
            (!launch.directory.empty() && chdir(launch.directory.c_str()) != 0))
            return errno;
        close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
        for (const int descriptor : launch.inherited)
            fcntl(descriptor, F_SETFD, 0);
        const rlimit no_core_file{0, 0};
        setrlimit(RLIMIT_CORE, &no_core_file);
        const int error = launch.prepare ? launch.prepare() : 0;
        if (original_descriptor_limit)
            setrlimit(RLIMIT_NOFILE, &*original_descriptor_limit);
        if (launch.ends_with_us && (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent))
            return ECANCELED;
        return error;
    }
};

bool is_program(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

// This finds those that have left the group. A stopped process starts no more.
void kill_descendants(pid_t process) {
    kill(process, SIGSTOP);
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", process), gone);
         thread != end(thread); thread.increment(gone)) {
        std::ifstream children(thread->path() / "children");
        for (pid_t child = 0; children >> child;) {
            kill_descendants(child);
            kill(child, SIGKILL);
        }
    }
}

pid_t spawn(const Launch& launch) {
    std::vector<std::string> variables;
    variables.reserve(launch.environment.size());
    ChildSetup setup{launch, {}};
    for (const auto& [name, value] : launch.environment)
        setup.environment.push_back(
            variables.emplace_back(fmt::format("{}={}", name, value)).c_str());
    setup.environment.push_back(nullptr);

    const std::string program = find_program(launch.command.front(), launch.directory);
    const std::vector<std::string> arguments(launch.command.begin() + 1, launch.command.end());
    boost::asio::io_context context;
    boost_process::error_code error;
    boost_process::default_process_launcher launcher;
    try {
        launcher(context.get_executor(), error, boost_process::filesystem::path(program), arguments,
                 setup)
            .detach();
    } catch (const boost::system::system_error&) {
        // Boost's handle is a pidfd, which we do not need. There is none for a child that a tracer
        // of ours has reaped already, or where a container refuses the call.
        if (launcher.pid <= 0)
            throw;
    }
    if (error)
        throw std::runtime_error(fmt::format("cannot start {}: {}", program, error.message()));
    return launcher.pid;
}

} // namespace

Environment current_environment() {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return environment;
}

std::filesystem::path find_program(const std::string& name,
                                   const std::filesystem::path& directory) {
    if (name.find('/') != std::string::npos) {
        if (is_program(directory / name))
            return name;
        throw std::runtime_error(fmt::format(
            std::filesystem::exists(directory / name)
                ? fmt::runtime("{} is not an executable file. Build it with mpicc.minimpi, or "
                               "chmod +x a script")
                : fmt::runtime(
                      "there is no program {}. Check the path, and build it with mpicc.minimpi"),
            name));
    }
    const char* search_path = std::getenv("PATH");
    std::istringstream folders(search_path != nullptr ? search_path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');)
        if (is_program(directory / folder / name))
            return std::filesystem::path(folder) / name;
    throw std::runtime_error(fmt::format("there is no program {} in PATH{}", name,
                                         is_program(directory / name) ? ". Write ./" + name : ""));
}

Child::Child(const Launch& launch) : id_(spawn(launch)), own_group_(launch.own_group) {}

Child::~Child() {
    if (own_group_ && !status_)
        kill_descendants(id_);
    if (own_group_ || !status_)
        kill(own_group_ ? -id_ : id_, SIGKILL);
    wait();
}

int Child::wait() {
    for (int status = 0; !status_;)
        if (waitpid(id_, &status, 0) == id_ || errno != EINTR)
            status_ = status;
    return *status_;
}

std::optional<int> Child::wait_for(double seconds) {
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + duration<double>(seconds);
    for (microseconds pause{100}; !status_; pause = std::min(pause * 5 / 4, microseconds{20'000})) {
        if (int status = 0; waitpid(id_, &status, WNOHANG) != 0)
            status_ = status;
        else if (steady_clock::now() >= deadline)
            break;
        else
            std::this_thread::sleep_for(pause);
    }
    return status_;
}

void raise_descriptor_limit() {
    rlimit limit{};
    checked(getrlimit(RLIMIT_NOFILE, &limit), "read the limit on descriptors");
    original_descriptor_limit = limit;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

bool was_killed(int status) {
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    return signal == SIGKILL || signal == SIGTERM;
}

std::string describe_status(int status) {
    return WIFSIGNALED(status) ? "signal " + signal_name(WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

} // namespace mpirepro
