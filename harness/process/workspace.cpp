// The files that one worker's runs see.
#include "process/workspace.hpp"

#include "files/copying.hpp"
#include "files/file_call.hpp"
#include "files/snapshot.hpp"
#include "files/supervisor.hpp"

#include <fmt/core.h>
#include <sys/eventfd.h>

namespace mpirepro {
namespace {

std::string cannot_keep_private(std::string_view cause) {
    return fmt::format("a run's files cannot be kept private: {}. With --in-place, runs use the "
                       "real files, one at a time: do that in a copy of the folder",
                       cause);
}

std::string canonical_folder(const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path canonical = std::filesystem::canonical(folder, error);
    if (error)
        throw CannotTell(fmt::format("cannot reach {}: {}. Run from another folder",
                                     folder.string(), error.message()));
    return canonical;
}

} // namespace

// The supervisor's thread and the worker's both use it, under `mutex`.
class Workspace::Guard final : public files::Witness {
public:
    Guard(const std::filesystem::path& folder, Job subject)
        : job(std::move(subject)),
          overlay(canonical_folder(job.directory), canonical_folder(folder)),
          store(folder / "snapshot") {}

    void serve(files::Caller& caller) {
        const std::lock_guard lock(mutex);
        try {
            files::FileCall(caller, overlay, listings, *this, ranks).serve();
        } catch (const files::CallError& error) {
            caller.fail(error.number);
        } catch (const std::exception& error) {
            if (caller.is_waiting() && refusal.empty()) {
                refusal = cannot_keep_private(error.what());
                eventfd_write(alarm.get(), 1);
            }
            caller.fail(EROFS);
        }
    }

    void before_reading(const files::Place& place) override {
        if (place.area == files::Area::original)
            originals_read.insert(place.path);
    }

    // Whoever has the original open would not see what is written to the copy.
    void before_writing(const files::Place& place) override {
        if (place.area == files::Area::original && place.exists() &&
            originals_read.contains(place.path) && copied_ahead.insert(place.path).second)
            needs_fresh_start = true;
        note_change(place);
    }

    void before_removing(const files::Place& place) override { note_change(place); }

    bool has_created(const files::Place& place) override {
        return created_elsewhere.contains(place.path);
    }

    void copy_ahead() {
        for (const std::string& path : copied_ahead) {
            try {
                if (files::Place place = overlay.locate(path); place.exists())
                    overlay.take_whole(place);
            } catch (const files::CallError&) {
                continue; // the run will not find it either
            } catch (const std::runtime_error& error) {
                throw CannotTell(cannot_keep_private(error.what()));
            }
        }
    }

    const Job job;
    std::mutex mutex;
    files::Overlay overlay;
    files::Listings listings;
    std::span<const pid_t> ranks;
    const std::filesystem::path store;
    std::optional<files::Snapshot> snapshot;
    files::Overlay::Changes kept_changes;
    bool changed = false;
    bool may_write_elsewhere = false;
    bool needs_fresh_start = false;
    std::string refusal;
    const Descriptor alarm{checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "create an eventfd")};
    std::set<std::string> originals_read;
    std::set<std::string> copied_ahead; // before anything can open them
    std::set<std::string> created_elsewhere;
    std::optional<files::Supervisor> supervisor; // last, so that its thread ends first

private:
    void note_change(const files::Place& place) {
        if (place.area == files::Area::elsewhere) {
            note_write_elsewhere(place);
        } else if (place.area != files::Area::harmless) {
            changed = true;
            if (snapshot)
                snapshot->expect_change(place.status);
        }
    }

    void note_write_elsewhere(const files::Place& place) {
        if (!may_write_elsewhere) {
            job.writes_elsewhere->end_parallel_runs();
            needs_fresh_start = true;
            eventfd_write(alarm.get(), 1);
            throw files::CallError{EROFS};
        }
        job.writes_elsewhere->add(place.path);
        if (!place.exists())
            created_elsewhere.insert(place.path);
    }
};

Workspace::Workspace(const std::filesystem::path& folder, const Job& job)
    : guard_(std::make_unique<Guard>(folder, job)) {
    if (job.in_place)
        job.writes_elsewhere->end_parallel_runs();
    else if (const std::string& obstacle = files::obstacle_to_supervision(); !obstacle.empty())
        throw CannotTell(cannot_keep_private(obstacle));
    else
        guard_->supervisor.emplace([this](files::Caller& caller) { guard_->serve(caller); });
}

Workspace::~Workspace() {
    guard_->supervisor.reset();
}

void Workspace::clear() {
    const std::lock_guard lock(guard_->mutex);
    eventfd_t ignored = 0;
    eventfd_read(guard_->alarm.get(), &ignored);
    guard_->needs_fresh_start = false;
    guard_->refusal.clear();
    guard_->snapshot.reset();
    files::remove_tree(guard_->store);
    guard_->overlay.clear();
    if (const std::filesystem::path& seed = guard_->job.platform.temporary_seed; !seed.empty())
        files::copy_tree(seed, temporary_folder());
    guard_->copy_ahead();
}

void Workspace::enclose(Launch& launch) const {
    launch.directory = guard_->job.directory;
    launch.environment["TMPDIR"] = temporary_folder();
    if (guard_->supervisor)
        launch.prepare = [this, earlier = std::move(launch.prepare)] {
            const int error = earlier ? earlier() : 0;
            return error != 0 ? error : guard_->supervisor->enter();
        };
}

void Workspace::keep(pid_t server) {
    const std::lock_guard lock(guard_->mutex);
    files::Snapshot& snapshot = guard_->snapshot.emplace(
        std::vector<std::filesystem::path>{guard_->overlay.mirror(), temporary_folder()},
        guard_->store);
    if (!guard_->supervisor)
        snapshot.expect_any_change();
    // Such a link is writable if its descriptor is.
    for (const auto& link : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", server)))
        if (struct stat status{}; lstat(link.path().c_str(), &status) == 0 &&
                                  (status.st_mode & S_IWUSR) != 0 &&
                                  stat(link.path().c_str(), &status) == 0)
            snapshot.expect_change_in_every_run(status);
    guard_->overlay.changes.copied_bytes = guard_->overlay.changes.copied_files = 0;
    guard_->kept_changes = guard_->overlay.changes;
    guard_->changed = false;
}

bool Workspace::reset() {
    const std::lock_guard lock(guard_->mutex);
    guard_->listings.clear();
    if (!std::exchange(guard_->changed, false) && guard_->supervisor &&
        !guard_->snapshot->changes_in_every_run())
        return true;
    guard_->overlay.changes = guard_->kept_changes;
    return guard_->snapshot->restore();
}

void Workspace::follow_ranks(std::span<const pid_t> ranks) {
    const std::lock_guard lock(guard_->mutex);
    guard_->ranks = ranks;
}

void Workspace::allow_writes_elsewhere(bool allowed) {
    const std::lock_guard lock(guard_->mutex);
    guard_->may_write_elsewhere = allowed;
}

bool Workspace::needs_fresh_start() const {
    const std::lock_guard lock(guard_->mutex);
    return guard_->needs_fresh_start;
}

std::string Workspace::refusal() const {
    const std::lock_guard lock(guard_->mutex);
    if (guard_->supervisor && guard_->supervisor->has_lost_a_child())
        return cannot_keep_private(std::generic_category().message(EMFILE));
    return guard_->refusal;
}

int Workspace::alarm() const {
    return guard_->alarm.get();
}

std::filesystem::path Workspace::temporary_folder() const {
    return guard_->overlay.temporary_folder();
}

} // namespace mpirepro
