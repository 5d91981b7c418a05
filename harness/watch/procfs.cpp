// What /proc says about a process. proc(5) describes the files.
#include "watch/procfs.hpp"

#include "base/descriptor.hpp"

#include <array>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <sstream>

namespace mpirepro::procfs {
namespace {

constexpr unsigned forked_without_exec = 0x40; // PF_FORKNOEXEC

std::vector<pid_t> numbered_entries(const std::string& folder) {
    std::vector<pid_t> numbers;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end;
         entry.increment(gone))
        if (const pid_t number = std::atoi(entry->path().filename().c_str()); number > 0)
            numbers.push_back(number);
    return numbers;
}

} // namespace

std::string text_of(pid_t process, std::string_view file) {
    const Descriptor source(
        open(fmt::format("/proc/{}/{}", process, file).c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 1U << 14U> piece;
    for (ssize_t count = 0; (count = read(source.get(), piece.data(), piece.size())) > 0;)
        text.append(piece.data(), static_cast<std::size_t>(count));
    return text;
}

Status status_of(pid_t process) {
    const std::string text = text_of(process, "stat");
    const std::size_t name_start = text.find('(') + 1;
    const std::size_t name_end = text.rfind(')');
    if (name_end == std::string::npos)
        return {};
    Status status{.name = text.substr(name_start, name_end - name_start)};
    long skipped = 0;
    unsigned flags = 0;
    std::istringstream(text.substr(name_end + 1)) >> status.state >> status.parent >> skipped >>
        skipped >> skipped >> skipped >> flags;
    status.is_bare_fork = (flags & forked_without_exec) != 0;
    return status;
}

pid_t process_of(pid_t thread) {
    constexpr std::string_view label = "\nTgid:";
    const std::string text = text_of(thread, "status");
    const std::size_t at = text.find(label);
    return at == std::string::npos ? thread : std::atoi(&text[at + label.size()]);
}

std::vector<pid_t> threads_of(pid_t process) {
    return numbered_entries(fmt::format("/proc/{}/task", process));
}

std::vector<pid_t> descendants_of(pid_t ancestor) {
    std::multimap<pid_t, pid_t> children;
    for (const pid_t process : numbered_entries("/proc"))
        children.emplace(status_of(process).parent, process);
    std::vector<pid_t> family{ancestor};
    for (std::size_t next = 0; next < family.size(); ++next)
        while (const auto child = children.extract(family[next]))
            family.push_back(child.mapped());
    family.erase(family.begin());
    return family;
}

std::vector<Mapping> mappings_of(pid_t process) {
    std::vector<Mapping> mappings;
    std::istringstream lines(text_of(process, "maps"));
    for (std::string line, rights, skipped; std::getline(lines, line);) {
        Mapping& mapping = mappings.emplace_back();
        std::istringstream fields(line);
        char dash = 0;
        fields >> std::hex >> mapping.start >> dash >> mapping.end >> rights >> skipped >>
            skipped >> skipped >> std::ws;
        std::getline(fields, mapping.file);
        mapping.is_private_data = rights == "rw-p";
    }
    return mappings;
}

std::string executable_of(pid_t process) {
    std::error_code gone;
    return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", process), gone);
}

} // namespace mpirepro::procfs
