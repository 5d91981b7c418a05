// Finds the instructions that touch memory which two threads use, one of them writing.
#include "agent/sharing.hpp"

#include "agent/modules.hpp"
#include "agent/system.hpp"

#include <sys/stat.h>

namespace mpirepro::agent {
namespace {

constexpr std::size_t word_bytes = 8;
// A location is the number of an address space or a shared file, above a word's offset in it.
constexpr unsigned space_shift = 48;
constexpr std::uint64_t first_file_space = minimpi::job::ranks_max + 1;

// Open addressing, at most half full.
class SiteSet {
public:
    bool contains(std::uintptr_t site) { return slot_for(site) == site; }
    bool insert(std::uintptr_t site) {
        std::uintptr_t& slot = slot_for(site);
        if (slot == site || count_ == sites_max)
            return false;
        slot = site;
        used_[count_++] = &slot;
        return true;
    }
    std::size_t size() const { return count_; }
    void clear() {
        while (count_ > 0)
            *used_[--count_] = 0;
    }

private:
    // Neighbouring code gets neighbouring slots, so a run touches few pages.
    std::uintptr_t& slot_for(std::uintptr_t site) {
        std::size_t index = site / 8 % slots_.size();
        while (slots_[index] != 0 && slots_[index] != site)
            index = (index + 1) % slots_.size();
        return slots_[index];
    }

    std::size_t count_;
    std::array<std::uintptr_t, 2 * sites_max> slots_;
    std::array<std::uintptr_t*, sites_max> used_;
};

struct WordHistory {
    std::uint64_t location;
    std::uint32_t run; // an entry of an earlier run is free
    std::uint16_t first_slot;
    bool written : 1;
    bool shared : 1;
    std::uint8_t site_count;
    std::array<const void*, 6> sites; // that touched it before it proved contested
};
constexpr std::size_t histories_max = std::size_t{1} << 21U;
constexpr std::size_t neighbouring_words = 64;
constexpr std::size_t probes_max = 32;

struct SharedFile {
    dev_t device;
    ino_t inode;
    bool operator==(const SharedFile&) const = default;
};

struct Sharing {
    std::uint32_t run;
    List<SharedFile, 1024> files;
    SiteSet planned;
    SiteSet found;
    SiteSet met; // only in an inspected run
    std::array<WordHistory, histories_max> histories;
};
Sharing* sharing = nullptr;

struct Mapping {
    std::uintptr_t begin;
    std::uintptr_t end;
    std::uint64_t first_location;
};
constinit List<Mapping, 256> mappings; // of this process

const Mapping* mapping_around(std::uintptr_t address) {
    for (const Mapping& mapping : mappings.view())
        if (mapping.begin <= address && address < mapping.end)
            return &mapping;
    return nullptr;
}

// Null when the table is crowded: a large program is profiled in part.
WordHistory* history_of(const Thread& self, std::uint64_t location) {
    std::size_t index =
        mix(0, location / neighbouring_words) * neighbouring_words + location % neighbouring_words;
    for (std::size_t probe = 0; probe < probes_max; ++probe, index += neighbouring_words) {
        WordHistory& history = sharing->histories[index % histories_max];
        if (history.run != sharing->run)
            history = {.location = location, .run = sharing->run, .first_slot = job->slot_of(self)};
        if (history.location == location)
            return &history;
    }
    return nullptr;
}

bool is_shared_site(const void* site) {
    return sharing->planned.contains(reinterpret_cast<std::uintptr_t>(site));
}

void report_site(const void* site) {
    if (!is_shared_site(site) && sharing->found.insert(reinterpret_cast<std::uintptr_t>(site)))
        if (const Site portable = site_of(site); portable != 0)
            block->found_sites.push(portable);
}

} // namespace

void map_sharing() {
    sharing = map_shared<Sharing>();
}

void reset_sharing() {
    ++sharing->run;
    sharing->files.size = 0;
    sharing->found.clear();
    sharing->planned.clear();
    sharing->met.clear();
    block->met_sites.size = 0;
    if (block->plan.sites_by_order)
        return;
    for (const Site site : block->shared_sites.view())
        if (const std::uintptr_t address = address_of(site); address != 0)
            sharing->planned.insert(address);
}

void note_shared_mapping(const void* address, std::size_t bytes, int file, off_t offset) {
    const OwnCalls own;
    struct stat status{};
    if (fstat(file, &status) != 0)
        return;
    const SharedFile identity{status.st_dev, status.st_ino};
    const std::span known = sharing->files.view();
    const auto number =
        static_cast<std::size_t>(std::ranges::find(known, identity) - known.begin());
    if (number == known.size() && !sharing->files.push(identity))
        return;
    const auto begin = reinterpret_cast<std::uintptr_t>(address);
    mappings.push({begin, begin + bytes,
                   (first_file_space + number) << space_shift |
                       static_cast<std::uint64_t>(offset) / word_bytes});
}

void note_unmapping(const void* address, std::size_t bytes) {
    const auto begin = reinterpret_cast<std::uintptr_t>(address);
    mappings.size -= std::ranges::remove_if(mappings.view(), [&](const Mapping& mapping) {
                         return begin <= mapping.begin && mapping.end <= begin + bytes;
                     }).size();
}

bool is_in_shared_mapping(const void* address) {
    return mapping_around(reinterpret_cast<std::uintptr_t>(address)) != nullptr;
}

std::uint64_t shareable_location(const Thread& self, const void* address) {
    const auto value = reinterpret_cast<std::uintptr_t>(address);
    if (const Mapping* mapping = mapping_around(value))
        return mapping->first_location + (value - mapping->begin) / word_bytes;
    if (job->rank_of(self).threads_alive == 1)
        return 0;
    return static_cast<std::uint64_t>(self.id.rank() + 1) << space_shift | value / word_bytes;
}

bool meet_site(const void* site) {
    const auto address = reinterpret_cast<std::uintptr_t>(site);
    if (block->plan.inspect && sharing->met.insert(address)) {
        const std::uint64_t order = sharing->met.size();
        if (block->plan.sites_by_order && std::ranges::count(block->shared_sites.view(), order) > 0)
            sharing->planned.insert(address);
        if (is_shared_site(site))
            block->met_sites.push({site_of(site), order});
    }
    return is_shared_site(site);
}

void note_access(const Thread& self, std::uint64_t location, bool writes, const void* site) {
    WordHistory* history = history_of(self, location);
    if (history == nullptr)
        return;
    history->written |= writes;
    history->shared |= history->first_slot != job->slot_of(self);
    const std::span earlier(history->sites.data(), history->site_count);
    if (history->written && history->shared) {
        std::ranges::for_each(earlier, report_site);
        history->site_count = 0;
        report_site(site);
    } else if (earlier.size() < history->sites.size() && !is_shared_site(site) &&
               std::ranges::find(earlier, site) == earlier.end()) {
        history->sites[history->site_count++] = site;
    }
}

} // namespace mpirepro::agent
