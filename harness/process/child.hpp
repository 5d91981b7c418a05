// Starts a process and waits for it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace mpirepro {

using Environment = std::map<std::string, std::string>;
Environment current_environment();

struct Launch {
    std::vector<std::string> command; // a first word without a slash is looked up in PATH
    Environment environment = current_environment();
    std::filesystem::path directory; // empty for ours
    int input = 0;
    int output = 1;
    int error = 2;
    std::vector<int> inherited; // all other descriptors are closed
    bool own_group = false;
    bool ends_with_us = false; // it gets SIGTERM when the thread that started it is gone
    // Runs between fork and exec, so it may only make system calls. Returns 0 or an errno.
    std::function<int()> prepare;
};

// Throws std::runtime_error if there is no such program.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& directory);

class Child {
public:
    explicit Child(const Launch& launch);
    // Kills a child that has not been waited for, and with a group of its own, all that it started.
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    pid_t id() const { return id_; }

    // Both give waitpid's status.
    int wait();
    std::optional<int> wait_for(double seconds);

private:
    pid_t id_;
    bool own_group_;
    std::optional<int> status_;
};

// Each of --jobs takes descriptors. This lifts our own limit as far as it goes, but no child's.
void raise_descriptor_limit();

// Whether a status of waitpid says that the child, or a command that it ran as a shell, was ended
// by SIGKILL or SIGTERM.
bool was_killed(int status);

// "exit status 3" or "signal SIGSEGV".
std::string describe_status(int status);

} // namespace mpirepro
