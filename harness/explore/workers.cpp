// Several runners of one job, each on a core of its own.
#include "explore/workers.hpp"

#include <future>
#include <sched.h>

namespace mpirepro {

int available_cores() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Workers::Workers(Job job, int count) : count_(static_cast<std::size_t>(count)) {
    runners_.emplace_back(std::move(job));
}

std::vector<RunResult> Workers::run(std::span<const RunRequest> requests,
                                    const std::function<bool(const RunResult&)>& enough) {
    const std::size_t needed = std::min(count_, requests.size());
    while (runners_.size() < needed)
        runners_.emplace_back(job(), static_cast<int>(runners_.size()));

    std::vector<RunResult> results(requests.size());
    std::mutex mutex;
    std::size_t started = 0;
    bool stop = false;
    const auto work = [&](Runner& runner) {
        std::unique_lock lock(mutex);
        const auto may_run = [&] {
            return &runner == &first() || !job().writes_elsewhere->one_at_a_time();
        };
        while (!stop && started < requests.size() && may_run()) {
            const std::size_t index = started++;
            lock.unlock();
            results[index] = runner.run(requests[index]);
            lock.lock();
            stop = enough(results[index]) || stop;
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t worker = 1; worker < needed; ++worker)
        others.push_back(std::async(std::launch::async, work, std::ref(runners_[worker])));
    work(first());
    for (std::future<void>& other : others)
        other.get();
    results.resize(started);
    return results;
}

} // namespace mpirepro
