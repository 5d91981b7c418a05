// What /proc says about a process. One that has gone gives empty answers.
#pragma once

#include <cstdint>
#include <string>
#include <sys/types.h>
#include <vector>

namespace mpirepro::procfs {

std::string text_of(pid_t process, std::string_view file);

struct Status {
    std::string name;
    char state = 'X'; // R running, S asleep, Z and X dead, ...
    pid_t parent = 0;
    bool is_bare_fork = false; // it has not called exec
};
Status status_of(pid_t process);

pid_t process_of(pid_t thread);
std::vector<pid_t> threads_of(pid_t process);

// Parents come before their children.
std::vector<pid_t> descendants_of(pid_t ancestor);

struct Mapping {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    bool is_private_data = false;
    std::string file;
};
std::vector<Mapping> mappings_of(pid_t process);

std::string executable_of(pid_t process);

} // namespace mpirepro::procfs
