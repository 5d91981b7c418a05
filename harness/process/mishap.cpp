// What can spoil a run through no fault of the program's.
#include "process/mishap.hpp"

#include <csignal>
#include <fmt/core.h>
#include <sys/statvfs.h>

namespace mpirepro {
namespace {

// Not zero, since other runs, and this one, remove files too.
constexpr std::uint64_t room_bytes_min = 1U << 20U;

// A dead process stays until its parent asks, but without its program.
bool is_gone(pid_t process) {
    std::error_code error;
    return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", process), error).empty() &&
           error == std::errc::no_such_file_or_directory;
}

bool is_nearly_full(const std::filesystem::path& folder) {
    struct statvfs space{};
    if (statvfs(folder.c_str(), &space) != 0)
        return false;
    const std::uint64_t blocks = geteuid() == 0 ? space.f_bfree : space.f_bavail;
    // A file system without a limit has a total of zero.
    return (space.f_blocks > 0 && blocks * space.f_frsize < room_bytes_min) ||
           (space.f_files > 0 && space.f_favail == 0);
}

void withdraw(RunResult& result, std::string reason) {
    result.verdict = Verdict::unknown;
    result.reason = std::move(reason);
    result.failures.clear();
}

} // namespace

bool may_have_been_killed(const agent::RunBlock& block) {
    const auto was_sent = [](const agent::Failure& failure) {
        return failure.kind == FailureKind::signal && failure.code == SI_USER;
    };
    const auto ranks = std::span(block.processes).first(static_cast<std::size_t>(block.plan.ranks));
    return std::ranges::any_of(block.failures.view(), was_sent) ||
           (block.plan.inspect &&
            std::ranges::any_of(ranks, [](pid_t rank) { return rank != 0 && is_gone(rank); }));
}

void withdraw_if_killed(RunResult& result) {
    if (result.verdict == Verdict::unknown)
        result.failures.clear();
    else if (result.verdict == Verdict::fail &&
             result.failures.front().signature.signal == "SIGKILL")
        withdraw(result, fmt::format("rank {} was killed by SIGKILL, and again when the run was "
                                     "repeated. The system does that when memory runs out: give "
                                     "the job more, or lower --jobs",
                                     result.failures.front().thread.rank()));
}

void withdraw_if_out_of_room(const std::filesystem::path& scratch, RunResult& result) {
    if (is_nearly_full(scratch))
        withdraw(result, fmt::format("there is hardly any space in {}, where a run's files and "
                                     "output go. Make room, or set TMPDIR to another folder",
                                     scratch.parent_path().string()));
    // A mapped file gets its pages when they are first touched.
    else if (!result.failures.empty() && result.failures.front().signature.code == "BUS_ADRERR" &&
             is_nearly_full("/dev/shm"))
        withdraw(result,
                 "a rank got SIGBUS while there is hardly any space in /dev/shm. Make room");
}

} // namespace mpirepro
