// Answers getdents64 for folders whose entries are partly the user's and partly the run's.
//
// How far a reader has come is kept where the kernel keeps it, in the descriptor's position, so
// that rewinding and closing need no watching.
#include "files/listings.hpp"

#include <dirent.h>
#include <fcntl.h>

namespace mpirepro::files {
namespace {

// Far from the small positions that file systems count with, and below their limits.
constexpr off_t first_record_position = 0x5ee0'0000;

} // namespace

void Listings::add_record(const std::string& name, const struct stat& status) {
    const std::size_t bytes = (offsetof(dirent64, d_name) + name.size() + alignof(dirent64)) /
                              alignof(dirent64) * alignof(dirent64);
    dirent64 record{.d_ino = status.st_ino,
                    .d_off = first_record_position + static_cast<off_t>(records_.size()) + 1,
                    .d_reclen = static_cast<unsigned short>(bytes),
                    .d_type = static_cast<unsigned char>(IFTODT(status.st_mode))};
    name.copy(record.d_name, sizeof record.d_name - 1);
    records_.emplace_back(reinterpret_cast<const char*>(&record), bytes);
}

void Listings::serve(Caller& caller, const Overlay& overlay, const Place& folder) {
    if (!folder.is_directory() || !overlay.is_mixed(folder))
        return caller.let_through();
    const auto descriptor = static_cast<int>(caller.call().args[0]);
    const std::string details = "fdinfo/" + std::to_string(descriptor);
    const long position = caller.number_in(details, "pos:", 10);
    auto next = static_cast<std::size_t>(position - first_record_position);
    if (position == 0) {
        next = records_.size();
        add_record(".", folder.status);
        add_record("..", overlay.locate(parent_of(folder.path)).status);
        for (const auto& [name, place] : overlay.list(folder))
            add_record(name, place.status);
        records_.emplace_back();
    }
    // A listing that began before the folder changed need not show the change.
    if (next >= records_.size())
        return caller.let_through();

    std::string batch;
    const auto bytes_max = static_cast<std::uint32_t>(caller.call().args[2]);
    for (; !records_[next].empty() && batch.size() + records_[next].size() <= bytes_max; ++next)
        batch += records_[next];
    if (batch.empty() && !records_[next].empty())
        throw CallError{EINVAL};
    caller.write_bytes(caller.call().args[1], batch);
    const Descriptor advanced(relayed(open(folder.real.c_str(), O_RDONLY | O_CLOEXEC)));
    checked(lseek(advanced.get(), first_record_position + static_cast<off_t>(next), SEEK_SET),
            "list " + folder.path);
    caller.replace_descriptor(descriptor, advanced,
                              (caller.number_in(details, "flags:", 8) & O_CLOEXEC) != 0);
    caller.answer(static_cast<long>(batch.size()));
}

} // namespace mpirepro::files
