// Lists this process's mappings, without the program's heap or stdio.
#pragma once

#include "agent/proc_file.hpp"

#include <optional>

namespace mpirepro::agent {

class MemoryMap {
public:
    struct Entry {
        std::uintptr_t begin;
        std::uintptr_t end;
        bool writable; // and readable
        bool shared;
        bool has_file;
        std::string_view line; // its start, until the next entry is read
    };

    std::optional<Entry> next() {
        const std::string_view line = file_.next_line();
        if (line.empty())
            return std::nullopt;
        char* rest = nullptr;
        const std::uintptr_t begin = std::strtoul(file_.last_line(), &rest, 16);
        const std::uintptr_t end = std::strtoul(rest + 1, &rest, 16);
        const bool has_file = line.find('/') != std::string_view::npos;
        return Entry{begin, end, rest[1] == 'r' && rest[2] == 'w', rest[4] == 's', has_file, line};
    }

private:
    ProcFile file_{"/proc/self/maps"};
};

} // namespace mpirepro::agent
