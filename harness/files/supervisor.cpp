// A thread that answers the file calls of the processes that have entered its filter.
#include "files/supervisor.hpp"

#include "base/descriptor_table.hpp"
#include "base/streams.hpp"

#include <array>
#include <cstring>
#include <poll.h>
#include <span>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

namespace mpirepro::files {
namespace {

// From <linux/seccomp.h> of Linux 5.19 and 6.6. Older kernels do without them.
constexpr unsigned long wait_killable_flag = 1UL << 5U; // no signal interrupts a call being served
constexpr unsigned long set_listener_flags = SECCOMP_IOW(4, __u64);
constexpr unsigned long wake_on_same_core = 1;

// Binds only the calling thread and what it starts. Returns the listener, or -1.
int install_filter(std::span<const sock_filter> filter) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()),
                             const_cast<sock_filter*>(filter.data())};
    // Without SPEC_ALLOW, kernels before 5.16 slow a filtered process down.
    const unsigned long flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    long listener =
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | wait_killable_flag, &program);
    if (listener < 0 && errno == EINVAL)
        listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    return static_cast<int>(listener);
}

std::string try_supervision() {
    const std::array<sock_filter, 1> allow_all{{{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    const Descriptor listener(install_filter(allow_all));
    if (listener.get() < 0)
        return "this system refuses seccomp user notification (" +
               std::generic_category().message(errno) + ")";
    // No call is waiting, which is what a kernel that knows the flag complains of.
    const seccomp_notif_addfd request{.flags = SECCOMP_ADDFD_FLAG_SEND,
                                      .srcfd = static_cast<std::uint32_t>(listener.get())};
    ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &request);
    return errno == ENOENT ? "" : "this kernel is older than Linux 5.14";
}

constinit DescriptorTable receiving_sockets;

// A message that carries one descriptor.
struct Parcel {
    char byte = 0;
    iovec content{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{.msg_iov = &content,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};

    cmsghdr* header() { return reinterpret_cast<cmsghdr*>(control.data()); }
};

} // namespace

const std::string& obstacle_to_supervision() {
    static const std::string obstacle = [] {
        std::string found;
        std::thread([&] { found = try_supervision(); }).join();
        return found;
    }();
    return obstacle;
}

Supervisor::Supervisor(std::function<void(Caller&)> serve) : serve_(std::move(serve)) {
    std::tie(sender_, receiver_) = open_socket_pair(SOCK_SEQPACKET);
    receiving_sockets.add(receiver_.get());
    thread_ = std::thread([this] { listen(); });
}

Supervisor::~Supervisor() {
    shutdown(sender_.get(), SHUT_WR);
    thread_.join();
    receiving_sockets.remove(receiver_.get());
}

int Supervisor::enter() const {
    // A listener that is on its way stays open with its socket. If the harness were killed now,
    // children that held such sockets would wait in execve for ever.
    receiving_sockets.for_each([](int socket) { close(socket); });
    const Descriptor listener(install_filter(filter_));
    const int number = listener.get();
    if (number < 0)
        return errno;
    ioctl(number, set_listener_flags, wake_on_same_core);
    Parcel parcel;
    *parcel.header() = {
        .cmsg_len = CMSG_LEN(sizeof number), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(parcel.header()), &number, sizeof number);
    return sendmsg(sender_.get(), &parcel.message, MSG_NOSIGNAL) < 0 ? errno : 0;
}

// Once a listener is closed, the calls of its processes fail: none can slip past us.
void Supervisor::listen() {
    std::vector<pollfd> watched{{receiver_.get(), POLLIN, 0}};
    for (bool wanted = true; wanted;) {
        if (poll(watched.data(), watched.size(), -1) < 0)
            continue;
        for (std::size_t index = watched.size() - 1; index > 0; --index) {
            const pollfd listener = watched[index];
            if (seccomp_notif notice{};
                (listener.revents & POLLIN) != 0 &&
                ioctl(listener.fd, SECCOMP_IOCTL_NOTIF_RECV, &notice) == 0) {
                Caller caller(listener.fd, notice);
                serve_(caller);
            } else if ((listener.revents & POLLHUP) != 0) {
                close(listener.fd);
                watched.erase(watched.begin() + static_cast<std::ptrdiff_t>(index));
            }
        }
        if (watched.front().revents == 0)
            continue;
        Parcel parcel;
        wanted = recvmsg(receiver_.get(), &parcel.message, MSG_CMSG_CLOEXEC) != 0;
        if ((parcel.message.msg_flags & MSG_CTRUNC) != 0)
            has_lost_a_child_ = true;
        else if (parcel.header()->cmsg_type == SCM_RIGHTS)
            std::memcpy(&watched.emplace_back(pollfd{-1, POLLIN, 0}).fd, CMSG_DATA(parcel.header()),
                        sizeof(int));
    }
    for (const pollfd& listener : std::span(watched).subspan(1))
        close(listener.fd);
}

} // namespace mpirepro::files
