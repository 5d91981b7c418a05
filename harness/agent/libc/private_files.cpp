// The harness can open a run's private file for a process, but cannot make the process enter or
// execute one. So these calls open first, and then give the kernel what was opened.
#include "agent/proc_file.hpp"
#include "base/mirror_name.hpp"

#include <array>
#include <climits>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

// It uses no heap, since it runs after vfork.
class ProgramPath {
public:
    explicit ProgramPath(const char* given) : path_(given) {
        const int file = open(given, O_PATH | O_CLOEXEC);
        if (file < 0)
            return;
        if (readlink(link_of_descriptor(file).data(), real_.data(), real_.size() - 1) > 0 &&
            std::strstr(real_.data(), mirror_name) != nullptr)
            path_ = real_.data();
        close(file);
    }
    const char* get() const { return path_; }

private:
    std::array<char, PATH_MAX> real_{};
    const char* path_;
};

} // namespace

MPIREPRO_EXPORT int chdir(const char* path) noexcept {
    const int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    const int result = fchdir(folder);
    close(folder);
    return result;
}

MPIREPRO_EXPORT int execve(const char* path, char* const* arguments,
                           char* const* environment) noexcept {
    return MPIREPRO_REAL(execve)(ProgramPath(path).get(), arguments, environment);
}

MPIREPRO_EXPORT int execv(const char* path, char* const* arguments) noexcept {
    return execve(path, arguments, environ);
}

MPIREPRO_EXPORT int execvp(const char* name, char* const* arguments) noexcept {
    return MPIREPRO_REAL(execvp)(std::strchr(name, '/') != nullptr ? ProgramPath(name).get() : name,
                                 arguments);
}

} // namespace mpirepro::agent
