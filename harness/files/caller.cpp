// A thread that the filter has stopped in a system call: its memory, and the answer that it gets.
#include "files/caller.hpp"

#include <array>
#include <climits>
#include <fcntl.h>
#include <sys/ioctl.h>

namespace mpirepro::files {

bool Caller::is_waiting() const {
    return ioctl(listener_, SECCOMP_IOCTL_NOTIF_ID_VALID, &notice_.id) == 0;
}

std::string Caller::link_of(int descriptor) const {
    return folder() + (descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor));
}

long Caller::number_in(const std::string& file, std::string_view key, int base) const {
    const std::string path = folder() + "/" + file;
    const Descriptor source(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open " + path));
    std::array<char, 512> start{};
    checked(read(source.get(), start.data(), start.size() - 1), "read " + path);
    const std::size_t position = std::string_view(start.data()).find(key);
    if (position == std::string_view::npos)
        throw std::runtime_error(path + " lacks " + std::string(key));
    return std::strtol(&start.at(position + key.size()), nullptr, base);
}

// Containers that forbid process_vm_readv still allow this file.
int Caller::memory() {
    if (memory_.get() < 0)
        memory_ = Descriptor(checked(open((folder() + "/mem").c_str(), O_RDWR | O_CLOEXEC),
                                     "read the file names that the program uses"));
    return memory_.get();
}

std::string Caller::read_bytes(std::uint64_t address, std::size_t bytes) {
    std::string content(bytes, '\0');
    if (pread(memory(), content.data(), bytes, static_cast<off_t>(address)) !=
        static_cast<ssize_t>(bytes))
        throw CallError{EFAULT};
    return content;
}

std::string Caller::read_text(std::uint64_t address) {
    std::array<char, PATH_MAX> text{};
    const ssize_t count = pread(memory(), text.data(), text.size(), static_cast<off_t>(address));
    const std::string_view found(text.data(), count < 0 ? 0 : static_cast<std::size_t>(count));
    if (found.find('\0') == std::string_view::npos)
        throw CallError{found.size() == text.size() ? ENAMETOOLONG : EFAULT};
    return text.data();
}

void Caller::write_bytes(std::uint64_t address, std::string_view bytes) {
    // A thread that has left the call may be using that memory for something else.
    const int file = memory();
    if (!is_waiting() || pwrite(file, bytes.data(), bytes.size(), static_cast<off_t>(address)) !=
                             static_cast<ssize_t>(bytes.size()))
        throw CallError{EFAULT};
}

void Caller::add_descriptor(const Descriptor& file, std::uint32_t how, int number,
                            bool close_on_exec) const {
    const seccomp_notif_addfd request{.id = notice_.id,
                                      .flags = how,
                                      .srcfd = static_cast<std::uint32_t>(file.get()),
                                      .newfd = static_cast<std::uint32_t>(number),
                                      .newfd_flags = close_on_exec ? O_CLOEXEC : 0U};
    relayed(ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &request));
}

void Caller::replace_descriptor(int number, const Descriptor& file, bool close_on_exec) const {
    add_descriptor(file, SECCOMP_ADDFD_FLAG_SETFD, number, close_on_exec);
}

void Caller::answer_with(const Descriptor& file, bool close_on_exec) const {
    add_descriptor(file, SECCOMP_ADDFD_FLAG_SEND, 0, close_on_exec);
}

// This fails only if the caller has gone.
void Caller::respond(seccomp_notif_resp response) const {
    response.id = notice_.id;
    ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Caller::let_through() const {
    respond({.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}

void Caller::answer(long result) const {
    respond({.val = result});
}

void Caller::fail(int error) const {
    respond({.error = -error});
}

} // namespace mpirepro::files
