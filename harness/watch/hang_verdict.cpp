// What the samples of a job at its timeout come to.
#include "watch/hang_verdict.hpp"

#include "watch/mpi_code.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

bool waits_in_mpi(const StackGroup& group) {
    return !group.stack.empty() && is_mpi_frame(group.stack.front()) &&
           group.activity != name_of(ThreadActivity::moving);
}

// A rank is odd if it alone is outside all groups of several ranks, or alone is not waiting in MPI.
std::optional<int> odd_rank(const std::vector<StackGroup>& groups) {
    std::set<int> all;
    std::set<int> in_company;
    std::set<int> in_mpi;
    for (const StackGroup& group : groups) {
        all.insert(group.ranks.begin(), group.ranks.end());
        if (waits_in_mpi(group))
            in_mpi.insert(group.ranks.begin(), group.ranks.end());
        if (group.ranks.size() > 1 && (waits_in_mpi(group) || groups.size() == 2))
            in_company.insert(group.ranks.begin(), group.ranks.end());
    }
    for (const std::set<int>* usual : {&in_mpi, &in_company})
        if (!usual->empty() && usual->size() + 1 == all.size())
            return *std::ranges::find_if(all, [&](int rank) { return !usual->contains(rank); });
    return std::nullopt;
}

// Blind to rank numbers, so that the same hang gets the same signature wherever it strikes.
auto prominence_of(const StackGroup& group) {
    const std::vector<std::string> frames = top_frames({.stack = group.stack});
    const bool has_finished = !frames.empty() && frames.front() == "MPI_Finalize";
    return std::tuple(group.is_odd, group.activity == name_of(ThreadActivity::moving),
                      !group.ranks.empty(), waits_in_mpi(group), !has_finished, frames);
}

std::string subject_of(const SampledThread& thread) {
    if (!thread.role.rank)
        return thread.program;
    return thread.role.is_rank ? fmt::format("rank {}", *thread.role.rank)
                               : fmt::format("rank {}'s {}", *thread.role.rank, thread.program);
}

} // namespace

std::vector<StackGroup> merge_stacks(const Sampling& sampling) {
    std::set<pid_t> parents;
    for (const SampledThread& thread : sampling.threads)
        parents.insert(thread.role.parent);
    std::vector<StackGroup> groups;
    for (const SampledThread& thread : sampling.threads) {
        // A script that waits for its child says nothing.
        if (!thread.role.uses_mpi && thread.activity == ThreadActivity::waiting &&
            parents.contains(thread.process))
            continue;
        const StackGroup alone{.program = thread.program,
                               .activity = std::string(name_of(thread.activity)),
                               .stack = thread.place};
        auto group = std::ranges::find_if(groups, [&](const StackGroup& other) {
            return std::tie(other.program, other.activity, other.stack) ==
                   std::tie(alone.program, alone.activity, alone.stack);
        });
        if (group == groups.end())
            group = groups.insert(group, alone);
        if (const auto rank = thread.role.rank;
            rank && !std::ranges::binary_search(group->ranks, *rank))
            group->ranks.insert(std::ranges::upper_bound(group->ranks, *rank), *rank);
    }
    if (const std::optional<int> odd = odd_rank(groups))
        for (StackGroup& group : groups)
            group.is_odd = group.ranks == std::vector{*odd};
    std::ranges::stable_sort(groups, std::greater{}, prominence_of);
    return groups;
}

std::string sign_of_life(const Sampling& sampling, bool printed_meanwhile) {
    const auto first_that_is = [&](ThreadActivity activity) -> std::optional<std::string> {
        const auto thread = std::ranges::find(sampling.threads, activity, &SampledThread::activity);
        return thread != sampling.threads.end() ? std::optional(subject_of(*thread)) : std::nullopt;
    };
    if (printed_meanwhile)
        return "it was still moving: it kept printing";
    if (const auto subject = first_that_is(ThreadActivity::moving))
        return fmt::format("it was still moving: {} made progress", *subject);
    if (sampling.processes_changed)
        return "it was still moving: processes started or ended";
    if (const auto subject = first_that_is(ThreadActivity::asleep))
        return fmt::format("it may still be moving: {} was in a timed wait", *subject);
    if (const auto subject = first_that_is(ThreadActivity::unseen);
        subject || sampling.threads.empty())
        return fmt::format("{} could not be sampled, so it may be stuck or still moving",
                           subject.value_or("it"));
    return "";
}

Signature hang_of(const Sampling& sampling, const std::vector<StackGroup>& groups) {
    const StackGroup& first = groups.front();
    return {.kind = FailureKind::hang,
            .rank = first.ranks.empty() ? std::nullopt : std::optional(first.ranks.front()),
            .message = fmt::format("the job was stuck: nothing moved in {} samples over {:.1f} s",
                                   sampling.rounds, sampling.seconds),
            .cause = HangCause::timeout,
            .stack = first.stack};
}

} // namespace mpirepro
