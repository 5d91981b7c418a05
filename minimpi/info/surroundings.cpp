// Asks the system about this process.
#include "info/surroundings.hpp"

#include "control/job.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sys/utsname.h>
#include <unistd.h>

namespace minimpi {
namespace {

std::vector<std::string> own_command_line() {
    std::vector<std::string> words;
    if (FILE* const file = std::fopen("/proc/self/cmdline", "re")) {
        char* word = nullptr;
        for (std::size_t room = 0; getdelim(&word, &room, '\0', file) > 0;)
            words.emplace_back(word);
        std::free(word);
        std::fclose(file);
    }
    return words;
}

} // namespace

Hints describe_start(std::span<char* const> command_line) {
    Hints start;
    const auto set = [&](const char* key, std::string_view value) {
        start.set(key, value.substr(0, MPI_MAX_INFO_VAL - 1));
    };
    const auto words = command_line.empty()
                           ? own_command_line()
                           : std::vector<std::string>(command_line.begin(), command_line.end());
    if (!words.empty())
        set("command", words.front());
    std::string arguments;
    for (std::size_t index = 1; index < words.size(); ++index)
        arguments.append(index == 1 ? "" : " ").append(words[index]);
    if (words.size() > 1)
        set("argv", arguments);

    const char* size = std::getenv(job::size_variable);
    set("maxprocs", size ? size : "1");
    utsname system{};
    uname(&system);
    set("host", system.nodename);
    set("arch", system.machine);
    if (std::array<char, MPI_MAX_INFO_VAL> folder; getcwd(folder.data(), folder.size()))
        set("wdir", folder.data());
    set("mpi_initial_errhandler", "mpi_errors_are_fatal");
    set("mpi_memory_alloc_kinds", memory_kinds);
    return start;
}

Hints describe_hardware() {
    Hints hardware;
    hardware.set(machine_resource, "true");
    return hardware;
}

} // namespace minimpi
