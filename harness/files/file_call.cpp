// A file call's arguments, and the calls that change no name or content.
#include "files/file_call.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/syscall.h>

namespace mpirepro::files {

FileCall::FileCall(Caller& caller, Overlay& overlay, Listings& listings, Witness& witness,
                   std::span<const pid_t> ranks)
    : caller_(caller), overlay_(overlay), listings_(listings), witness_(witness),
      walk_{overlay, caller, ranks}, form_(form_of(caller.call())) {}

std::optional<std::uint64_t> FileCall::argument(char letter) const {
    const std::size_t index = form_->arguments.find(letter);
    if (index == std::string_view::npos)
        return std::nullopt;
    return caller_.call().args[index];
}

int FileCall::directory_for(std::size_t path_index) const {
    if (form_->arguments[path_index] == 'D')
        return static_cast<int>(caller_.call().args[path_index]);
    const bool is_given = path_index > 0 && form_->arguments[path_index - 1] == 'd';
    return is_given ? static_cast<int>(caller_.call().args[path_index - 1]) : AT_FDCWD;
}

Place FileCall::place_at(std::size_t index, bool follow) {
    const std::uint64_t address = caller_.call().args[index];
    const int directory = directory_for(index);
    // futimens passes no path at all.
    const bool means_descriptor =
        form_->arguments[index] == 'D' ||
        (address == 0 && form_->action == Action::alter && directory != AT_FDCWD);
    path_ = means_descriptor ? "" : caller_.read_text(address);
    if (path_.empty() && !means_descriptor && !has_flag(AT_EMPTY_PATH))
        throw CallError{ENOENT};
    return walk_.resolve(directory, path_, follow);
}

Place FileCall::first_place() {
    return place_at(first_path(), form_->arguments[first_path()] == 'p'
                                      ? !has_flag(AT_SYMLINK_NOFOLLOW)
                                      : has_flag(AT_SYMLINK_FOLLOW));
}

Place FileCall::second_place() {
    return place_at(form_->arguments.rfind('n'), false);
}

// A process that stands in the mirror reaches its files by relative paths without our help.
bool FileCall::kernel_finds(const Place& place) const {
    if (!place.diverted)
        return true;
    std::string name = path_;
    if (!name.starts_with('/'))
        name = caller_.link_of(directory_for(first_path())) + (name.empty() ? "" : "/" + name);
    struct stat status{};
    return stat(name.c_str(), &status) == 0 && status.st_ino == place.status.st_ino &&
           status.st_dev == place.status.st_dev;
}

// Makes the caller's own call, with our memory and on the real file.
long FileCall::repeat_on(const Place& place) {
    std::array<std::uint64_t, 6> values{};
    std::ranges::copy(caller_.call().args, values.begin());
    const std::size_t bytes =
        std::min<std::uint64_t>(argument('s').value_or(form_->buffer_bytes), XATTR_SIZE_MAX);
    std::string text;
    std::string buffer(bytes, '\0');
    Descriptor file;
    for (std::size_t index = 0; index < form_->arguments.size(); ++index) {
        std::uint64_t& value = values.at(index);
        const auto point_to = [&](const std::string& content) {
            value = reinterpret_cast<std::uintptr_t>(content.data());
        };
        const char letter = form_->arguments[index];
        if (letter == 'p' || letter == 'n') {
            point_to(place.real);
        } else if (letter == 'D') {
            file = Descriptor(checked(open(place.real.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC),
                                      "open " + place.path));
            value = static_cast<std::uint64_t>(file.get());
        } else if (letter == 't') {
            point_to(text = caller_.read_text(value));
        } else if (letter == 's') {
            value = bytes;
        } else if ((letter == 'i' || letter == 'o') && value != 0) {
            point_to(letter == 'i' ? buffer = caller_.read_bytes(value, bytes) : buffer);
        }
    }
    const auto& [a, b, c, d, e, f] = values;
    const long result = relayed(syscall(form_->number, a, b, c, d, e, f));
    if (const auto output = argument('o'))
        caller_.write_bytes(
            *output, buffer.substr(0, argument('s') ? static_cast<std::size_t>(result) : bytes));
    return result;
}

// The agent spares programs these refusals where it can, by handing the kernel the copy itself.
void FileCall::enter() {
    const Place place = first_place();
    if (!place.exists())
        throw CallError{ENOENT};
    if (!kernel_finds(place))
        throw std::runtime_error(fmt::format(
            "it starts, enters or watches {}, which it has written itself, in a way that cannot "
            "be redirected",
            place.path));
    caller_.let_through();
}

void FileCall::name_directory() {
    const Place folder = walk_.resolve(AT_FDCWD, "", true);
    if (!folder.diverted)
        return caller_.let_through();
    const std::string_view name(folder.path.c_str(), folder.path.size() + 1);
    if (!folder.exists() || name.size() > *argument('s'))
        throw CallError{folder.exists() ? ERANGE : ENOENT};
    caller_.write_bytes(*argument('o'), name);
    caller_.answer(static_cast<long>(name.size()));
}

// The agent translates ids within ranks. What comes here is mostly a rank's child process.
void FileCall::name_process() {
    if (form_->number != SYS_kill)
        throw std::runtime_error(fmt::format(
            "it gives the result of getpid() to system call {}, which needs the real id",
            form_->number));
    const pid_t process = walk_.rank_process(static_cast<pid_t>(caller_.call().args[0]));
    if (process == 0)
        throw CallError{ESRCH};
    caller_.answer(relayed(kill(process, static_cast<int>(caller_.call().args[1]))));
}

void FileCall::serve() {
    if (form_ == nullptr)
        throw std::runtime_error("it starts a program of another architecture");
    switch (form_->action) {
    case Action::open: return open_file();
    case Action::inspect: {
        const Place place = first_place();
        return place.diverted ? caller_.answer(repeat_on(place)) : caller_.let_through();
    }
    case Action::alter: return alter();
    case Action::create: return create();
    case Action::remove: return remove();
    case Action::rename: return rename();
    case Action::link: return link();
    case Action::enter: return enter();
    case Action::make_endpoint: return make_endpoint();
    case Action::list: return listings_.serve(caller_, overlay_, first_place());
    case Action::name_directory: return name_directory();
    case Action::name_process: return name_process();
    }
}

} // namespace mpirepro::files
