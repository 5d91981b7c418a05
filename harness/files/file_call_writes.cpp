// The file calls that can change something.
#include "files/copying.hpp"
#include "files/file_call.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

namespace mpirepro::files {
namespace {

#ifdef SYS_rmdir
constexpr long rmdir_call = SYS_rmdir;
#else
constexpr long rmdir_call = -1;
#endif

void fail_if(bool condition, int error) {
    if (condition)
        throw CallError{error};
}

// A copy is ours, so the original's permissions are checked before it is made.
void require_access(const std::string& real, int how) {
    relayed(faccessat(AT_FDCWD, real.c_str(), how, AT_EACCESS));
}

bool ends_in_dots(const std::string& path) {
    const std::string name = "/" + path.substr(0, path.find_last_not_of('/') + 1);
    return name.ends_with("/.") || name.ends_with("/..");
}

} // namespace

mode_t FileCall::mode_for_new_file() const {
    const auto mask = static_cast<mode_t>(caller_.number_in("status", "\nUmask:", 8));
    return static_cast<mode_t>(*argument('m')) & ~mask & ALLPERMS;
}

bool FileCall::kernel_may_change(const Place& place) const {
    return !place.is_private() && !place.diverted;
}

void FileCall::require_writable_folder(const Place& place) const {
    if (place.is_private())
        require_access(overlay_.locate(parent_of(place.path)).real, W_OK | X_OK);
}

void FileCall::prepare_for_writing(Place& place, int flags) {
    if (!place.exists())
        require_writable_folder(place);
    else if (place.area == Area::original)
        require_access(place.real, W_OK);
    witness_.before_writing(place);
    if (!place.exists())
        overlay_.take_as_absent(place);
    else if (place.is_directory()) // for O_TMPFILE
        overlay_.take_attributes(place);
    else if ((flags & O_TRUNC) != 0)
        overlay_.take_as_empty(place);
    else
        overlay_.take_whole(place);
}

void FileCall::open_file() {
    int flags = static_cast<int>(argument('F').value_or(O_WRONLY | O_CREAT | O_TRUNC));
    // The kernel will not hand over an O_PATH descriptor, and one for reading does as much.
    const bool only_names = (flags & O_PATH) != 0;
    if (only_names)
        flags &= O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW;
    const bool must_be_new = (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0;
    const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
    Place place = place_at(first_path(), !must_be_new && (flags & O_NOFOLLOW) == 0);
    const bool is_new = !place.exists();
    fail_if(is_new && (flags & O_CREAT) == 0, ENOENT);
    fail_if(is_new && path_.ends_with('/'), EISDIR);
    fail_if(!is_new && must_be_new, EEXIST);

    const bool holds_data = is_new || (is_nameless ? place.is_directory() && place.is_private()
                                                   : S_ISREG(place.status.st_mode));
    const bool writes = holds_data && (is_new || (flags & (O_ACCMODE | O_TRUNC)) != 0);
    if (writes)
        prepare_for_writing(place, flags);
    else if (holds_data && !only_names)
        witness_.before_reading(place);
    if (writes ? kernel_may_change(place) : !place.diverted)
        return caller_.let_through();

    // Opening a pipe would hold us up until its other end is opened, through us.
    if (S_ISFIFO(place.status.st_mode))
        return enter();
    fail_if(only_names && S_ISLNK(place.status.st_mode), EOPNOTSUPP);
    const Descriptor file(
        relayed(open(place.real.c_str(), flags | O_CLOEXEC | O_NOCTTY, S_IRUSR | S_IWUSR)));
    if (is_new || is_nameless)
        fchmod(file.get(), mode_for_new_file());
    caller_.answer_with(file, (flags & O_CLOEXEC) != 0);
}

void FileCall::alter() {
    Place place = first_place();
    fail_if(!place.exists(), ENOENT);
    if (form_->number == SYS_truncate && S_ISREG(place.status.st_mode))
        prepare_for_writing(place, caller_.call().args[1] == 0 ? O_TRUNC : 0);
    else
        witness_.before_writing(place);
    overlay_.take_attributes(place);
    if (kernel_may_change(place) || (path_.empty() && kernel_finds(place)))
        return caller_.let_through();
    caller_.answer(repeat_on(place));
}

void FileCall::create() {
    Place place = first_place();
    fail_if(place.exists(), EEXIST);
    prepare_for_writing(place, 0);
    if (kernel_may_change(place))
        return caller_.let_through();
    repeat_on(place);
    if (argument('m'))
        chmod(place.real.c_str(), mode_for_new_file());
    caller_.answer(0);
}

void FileCall::remove() {
    Place place = first_place();
    const bool wants_folder = form_->number == rmdir_call || has_flag(AT_REMOVEDIR);
    fail_if(!place.exists(), ENOENT);
    fail_if(wants_folder != place.is_directory(), wants_folder ? ENOTDIR : EISDIR);
    fail_if(ends_in_dots(path_), EINVAL);
    require_writable_folder(place);
    witness_.before_removing(place);
    if (kernel_may_change(place))
        return caller_.let_through();
    if (place.area != Area::original)
        return caller_.answer(repeat_on(place));
    fail_if(wants_folder && !overlay_.list(place).empty(), ENOTEMPTY);
    overlay_.take_as_absent(place);
    caller_.answer(0);
}

void FileCall::rename() {
    Place from = first_place();
    fail_if(ends_in_dots(path_), EBUSY);
    Place to = second_place();
    const auto flags = static_cast<unsigned>(argument('F').value_or(0));
    const bool swaps = (flags & RENAME_EXCHANGE) != 0;
    fail_if(ends_in_dots(path_), EBUSY);
    fail_if(!from.exists() || (swaps && !to.exists()), ENOENT);
    fail_if(to.exists() && (flags & RENAME_NOREPLACE) != 0, EEXIST);
    if (from.path == to.path)
        return caller_.answer(0);
    fail_if(is_within(to.path, from.path), EINVAL);
    if (to.exists() && !swaps) {
        fail_if(from.is_directory() != to.is_directory(), to.is_directory() ? EISDIR : ENOTDIR);
        fail_if(to.is_directory() && !overlay_.list(to).empty(), ENOTEMPTY);
    }
    require_writable_folder(from);
    require_writable_folder(to);
    const auto refuse_to_lose = [&](const Place& source, const Place& target) {
        if (source.area == Area::elsewhere &&
            (overlay_.holds_working_directory(source) ||
             (target.area != Area::elsewhere && !witness_.has_created(source))))
            throw std::runtime_error("it moves " + source.path + ", which would then be lost");
    };
    refuse_to_lose(from, to);
    if (swaps)
        refuse_to_lose(to, from);
    witness_.before_writing(from);
    witness_.before_removing(to);
    if (kernel_may_change(from) && kernel_may_change(to))
        return caller_.let_through();

    overlay_.take_whole(from);
    swaps ? overlay_.take_whole(to) : overlay_.take_as_absent(to);
    if (renameat2(AT_FDCWD, from.real.c_str(), AT_FDCWD, to.real.c_str(), flags) != 0) {
        // The mirror may be on another file system than what it stands for.
        fail_if(errno != EXDEV || swaps, errno);
        remove_tree(to.real);
        copy_tree(from.real, to.real);
        remove_tree(from.real);
    }
    caller_.answer(0);
}

void FileCall::link() {
    Place from = first_place();
    Place to = second_place();
    fail_if(!from.exists(), ENOENT);
    fail_if(to.exists(), EEXIST);
    fail_if(from.is_directory(), EPERM);
    // Through its new name, the file can be written unnoticed.
    witness_.before_writing(from);
    prepare_for_writing(to, 0);
    if (kernel_may_change(from) && kernel_may_change(to))
        return caller_.let_through();
    overlay_.take_whole(from);
    const int follow = S_ISLNK(from.status.st_mode) ? 0 : AT_SYMLINK_FOLLOW;
    if (linkat(AT_FDCWD, from.real.c_str(), AT_FDCWD, to.real.c_str(), follow) != 0) {
        fail_if(errno != EXDEV, errno);
        throw std::runtime_error("it links " + from.path + " to " + to.path);
    }
    caller_.answer(0);
}

void FileCall::make_endpoint() {
    Place place;
    if (form_->number == SYS_bind) {
        sockaddr_un address{};
        const std::size_t bytes =
            std::min<std::size_t>(static_cast<socklen_t>(*argument('s')), sizeof address);
        caller_.read_bytes(*argument('i'), bytes).copy(reinterpret_cast<char*>(&address), bytes);
        const std::string name(address.sun_path, sizeof address.sun_path);
        if (address.sun_family != AF_UNIX || name.front() == '\0')
            return caller_.let_through();
        place = walk_.resolve(AT_FDCWD, name.substr(0, name.find('\0')), false);
    } else {
        place = first_place();
    }
    fail_if(place.exists(), form_->number == SYS_bind ? EADDRINUSE : EEXIST);
    if (!kernel_may_change(place))
        throw std::runtime_error("it makes the pipe or socket " + place.path +
                                 ", which would work in $TMPDIR");
    witness_.before_writing(place);
    caller_.let_through();
}

} // namespace mpirepro::files
