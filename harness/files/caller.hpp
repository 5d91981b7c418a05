// A thread that the filter has stopped in a system call: its memory, and the answer that it gets.
#pragma once

#include "base/descriptor.hpp"

#include <linux/seccomp.h>
#include <string_view>

namespace mpirepro::files {

// Thrown to make the call fail, as it would have without us.
struct CallError {
    int number;
};

// Passes on the result of a call made on the caller's behalf, or throws its errno.
template <typename Result>
Result relayed(Result result) {
    if (result < 0)
        throw CallError{errno};
    return result;
}

class Caller {
public:
    Caller(int listener, const seccomp_notif& notice) : listener_(listener), notice_(notice) {}

    const seccomp_data& call() const { return notice_.data; }
    std::uint32_t thread() const { return notice_.pid; }
    bool is_waiting() const;

    // Its folder in /proc.
    std::string folder() const { return "/proc/" + std::to_string(thread()); }
    // The link there for a descriptor, or for AT_FDCWD.
    std::string link_of(int descriptor) const;
    // The number after `key` in a file there.
    long number_in(const std::string& file, std::string_view key, int base) const;

    std::string read_bytes(std::uint64_t address, std::size_t bytes);
    std::string read_text(std::uint64_t address);
    void write_bytes(std::uint64_t address, std::string_view bytes);
    void replace_descriptor(int number, const Descriptor& file, bool close_on_exec) const;

    // One of these ends the call.
    void let_through() const;
    void answer(long result) const;
    void fail(int error) const;
    void answer_with(const Descriptor& file, bool close_on_exec) const;

private:
    int memory();
    void respond(seccomp_notif_resp response) const;
    void add_descriptor(const Descriptor& file, std::uint32_t how, int number,
                        bool close_on_exec) const;

    int listener_;
    seccomp_notif notice_;
    Descriptor memory_;
};

} // namespace mpirepro::files
