// The files that one worker's runs see. Every run finds them as the first one did.
#pragma once

#include "process/child.hpp"
#include "process/job.hpp"

#include <span>

namespace mpirepro {

class Workspace {
public:
    // `folder` is ours. Throws CannotTell if this system cannot keep writes private.
    Workspace(const std::filesystem::path& folder, const Job& job);
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    // Before a fork server starts: the files are the user's own again.
    void clear();
    // Makes a process, and all that it starts, see these files.
    void enclose(Launch& launch) const;
    // When the server stands ready: every run starts with the files as they are now.
    void keep(pid_t server);
    // Before each run, while no process of the last one is left. False if a new server is needed.
    bool reset();

    // The real ids of the ranks, for as long as that memory lasts.
    void follow_ranks(std::span<const pid_t> ranks);
    void allow_writes_elsewhere(bool allowed);

    // Since `clear`: whether a run saw something other than it should, and must be made again
    // with a new server; or else what it did that cannot be kept private, with the remedy.
    bool needs_fresh_start() const;
    std::string refusal() const;
    // Becomes readable when, for one of those reasons, there is no use in going on.
    int alarm() const;

    std::filesystem::path temporary_folder() const;

private:
    class Guard;
    std::unique_ptr<Guard> guard_;
};

} // namespace mpirepro
