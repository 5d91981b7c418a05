// What a job's runs have written outside their private files. Runs that share such files could
// disturb each other, so from the first write on they go one at a time.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <string>
#include <vector>

namespace mpirepro {

class WritesElsewhere {
public:
    static constexpr std::size_t names_max = 1000;

    // Held for the length of a run.
    class Turn {
    public:
        explicit Turn(WritesElsewhere& writes) {
            if (writes.one_at_a_time())
                alone_ = std::unique_lock(writes.turns_);
            else
                beside_others_ = std::shared_lock(writes.turns_);
        }
        bool is_alone() const { return alone_.owns_lock(); }

    private:
        std::unique_lock<std::shared_mutex> alone_;
        std::shared_lock<std::shared_mutex> beside_others_;
    };

    bool one_at_a_time() const { return one_at_a_time_; }
    void end_parallel_runs() { one_at_a_time_ = true; }

    void add(const std::string& path) {
        const std::lock_guard lock(names_mutex_);
        if (names_.size() < names_max)
            names_.insert(path);
    }
    std::vector<std::string> names() const {
        const std::lock_guard lock(names_mutex_);
        return {names_.begin(), names_.end()};
    }

private:
    std::shared_mutex turns_;
    std::atomic<bool> one_at_a_time_ = false;
    mutable std::mutex names_mutex_;
    std::set<std::string> names_;
};

} // namespace mpirepro
