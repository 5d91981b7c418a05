// Pipes, sockets and nameless files.
#include "base/streams.hpp"

#include "base/files.hpp"

#include <array>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>

namespace mpirepro {

Ends open_pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Ends open_socket_pair(int type) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), "create a socket");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor open_null_device() {
    return Descriptor(checked(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
}

Descriptor file_in_memory(std::string_view content) {
    Descriptor file(checked(memfd_create("mpirepro", MFD_CLOEXEC), "create a file in memory"));
    for (std::size_t written = 0; written < content.size();)
        written += static_cast<std::size_t>(
            checked(pwrite(file.get(), &content[written], content.size() - written,
                           static_cast<off_t>(written)),
                    "fill a file in memory"));
    return file;
}

std::string content_of(const Descriptor& file) {
    return read_file("/proc/self/fd/" + std::to_string(file.get()), std::size_t{1} << 30U);
}

void occupy_standard_descriptors() {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor)
        if (fcntl(descriptor, F_GETFD) < 0)
            checked(open("/dev/null", O_RDWR), "open /dev/null");
}

} // namespace mpirepro
