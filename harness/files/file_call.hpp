// Carries out one file call in the overlay. A call that would change an original is never let
// through to the kernel: it is made here, on a copy.
#pragma once

#include "files/call_table.hpp"
#include "files/listings.hpp"
#include "files/path_walk.hpp"

#include <optional>

namespace mpirepro::files {

// Hears of each access before it happens, and may throw to stop it.
class Witness {
public:
    virtual void before_reading(const Place& place) = 0;
    // Also for a new name or attribute: after any of these, the run sees a copy.
    virtual void before_writing(const Place& place) = 0;
    virtual void before_removing(const Place& place) = 0;
    virtual bool has_created(const Place& place) = 0;

protected:
    ~Witness() = default;
};

class FileCall {
public:
    FileCall(Caller& caller, Overlay& overlay, Listings& listings, Witness& witness,
             std::span<const pid_t> ranks);

    // Throws CallError, or std::runtime_error if the call cannot be kept private.
    void serve();

private:
    std::optional<std::uint64_t> argument(char letter) const;
    bool has_flag(int flag) const { return (argument('f').value_or(0) & unsigned(flag)) != 0; }
    int directory_for(std::size_t path_index) const;
    std::size_t first_path() const { return form_->arguments.find_first_of("pnD"); }
    Place place_at(std::size_t index, bool follow);
    Place first_place();
    Place second_place();
    mode_t mode_for_new_file() const;
    bool kernel_finds(const Place& place) const;
    bool kernel_may_change(const Place& place) const;
    void require_writable_folder(const Place& place) const;
    long repeat_on(const Place& place);

    void open_file();
    void prepare_for_writing(Place& place, int flags);
    void alter();
    void create();
    void remove();
    void rename();
    void link();
    void enter();
    void make_endpoint();
    void name_directory();
    void name_process();

    Caller& caller_;
    Overlay& overlay_;
    Listings& listings_;
    Witness& witness_;
    PathWalk walk_;
    const CallForm* form_;
    std::string path_; // the last one that was read; empty for a descriptor
};

} // namespace mpirepro::files
