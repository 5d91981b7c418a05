// Reads and changes a thread that is stopped under ptrace.
#include "watch/tracee.hpp"

#include "base/descriptor.hpp"

#include <cstring>
#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

namespace mpirepro::tracee {
namespace {

template <typename RegisterSet>
bool transfer(__ptrace_request request, pid_t thread, long set, RegisterSet& registers) {
    iovec place{&registers, sizeof registers};
    return ptrace(request, thread, set, &place) == 0;
}

Descriptor memory_of(pid_t thread) {
    return Descriptor(open(fmt::format("/proc/{}/mem", thread).c_str(), O_RDWR | O_CLOEXEC));
}

} // namespace

std::optional<processor::Registers> registers_of(pid_t thread) {
    user_regs_struct saved{};
    if (!transfer(PTRACE_GETREGSET, thread, NT_PRSTATUS, saved))
        return std::nullopt;
    return processor::registers_of(saved);
}

std::string floating_point_registers_of(pid_t thread) {
    // More than any processor has; the kernel fills what it needs.
    std::array<char, 1024> saved{};
    transfer(PTRACE_GETREGSET, thread, NT_PRFPREG, saved);
    return {saved.begin(), saved.end()};
}

void jump(pid_t thread, std::uint64_t address) {
    if (user_regs_struct saved{}; transfer(PTRACE_GETREGSET, thread, NT_PRSTATUS, saved)) {
        processor::set_program_counter(saved, address);
        transfer(PTRACE_SETREGSET, thread, NT_PRSTATUS, saved);
    }
}

std::string read(pid_t thread, std::uint64_t address, std::size_t size) {
    std::string bytes(size, '\0');
    const ssize_t count =
        pread(memory_of(thread).get(), bytes.data(), size, static_cast<off_t>(address));
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return bytes;
}

std::uint64_t word_at(pid_t thread, std::uint64_t address) {
    std::uint64_t word = 0;
    const std::string bytes = read(thread, address, sizeof word);
    std::memcpy(&word, bytes.data(), bytes.size());
    return word;
}

bool write(pid_t thread, std::uint64_t address, std::string_view bytes) {
    return pwrite(memory_of(thread).get(), bytes.data(), bytes.size(),
                  static_cast<off_t>(address)) == std::ssize(bytes);
}

} // namespace mpirepro::tracee
