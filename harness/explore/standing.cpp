// Where each thread stood at the end of an inspected run, and who waited for whom.
#include "explore/standing.hpp"

#include "explore/wording.hpp"

#include <fmt/format.h>
#include <set>

namespace mpirepro {
namespace {

// Up to this many threads get a row each, unless they name the very same peers.
constexpr std::size_t threads_spelled_out_max = 6;
constexpr std::size_t awaited_shown_max = 3;

using AwaitedByThread = std::multimap<ThreadId, const agent::Event*>;

std::string relative_peer(int peer, int rank, int ranks) {
    const int ahead = (peer - rank + ranks) % ranks;
    return ahead == 0 ? "itself"
                      : fmt::format("rank{:+}", ahead <= ranks / 2 ? ahead : ahead - ranks);
}

// With `ranks` above zero, peers are named by their distance around a ring of that size.
std::string describe_wait(const ThreadReport& thread, const AwaitedByThread& awaited, int ranks) {
    std::vector<std::string> parts;
    std::set<minimpi::control::Token> seen{minimpi::control::no_token};
    for (auto [entry, end] = awaited.equal_range(thread.id); entry != end; ++entry) {
        const agent::OperationView& operation = entry->second->operation;
        if (!seen.insert(operation.token).second)
            continue;
        const int peer = operation.what.peer;
        const bool is_root = operation.what.kind == minimpi::control::Operation::Kind::collective;
        std::string part = describe_peer(
            operation.what, ranks > 0 && !is_root ? relative_peer(peer, thread.id.rank(), ranks)
                                                  : std::to_string(peer));
        if (operation.call.return_address != thread.call.return_address)
            part = fmt::format("for {}{}{}", operation.call.function.view(),
                               part.empty() ? "" : " ", part);
        if (!part.empty())
            parts.push_back(part);
    }
    if (parts.size() > awaited_shown_max) {
        parts.resize(awaited_shown_max);
        parts.emplace_back("more");
    }
    const std::string_view function = thread.call.function.view();
    return fmt::format("{}{}{}", function.empty() ? "before its first call" : function,
                       parts.empty() ? "" : " ", fmt::join(parts, " and "));
}

std::vector<StandingRow> rows_of(const RunResult& result, const AwaitedByThread& awaited,
                                 int ring) {
    struct Group {
        StandingRow row;
        std::uint32_t thread_index;
        std::vector<int> ranks;
    };
    std::vector<Group> groups;
    for (const ThreadReport& thread : result.inspection.threads) {
        StandingRow row{"", describe_wait(thread, awaited, ring),
                        own_caller(thread, result.inspection)};
        auto group = std::ranges::find_if(groups, [&](const Group& other) {
            return other.thread_index == thread.id.index() && other.row.call == row.call &&
                   other.row.caller == row.caller;
        });
        if (group == groups.end())
            group = groups.insert(group, {std::move(row), thread.id.index(), {}});
        group->ranks.push_back(thread.id.rank());
    }
    std::vector<StandingRow> rows;
    for (Group& group : groups) {
        group.row.who =
            name_of_ranks(group.ranks) +
            (group.thread_index > 0 ? fmt::format(" thread {}", group.thread_index) : "");
        rows.push_back(std::move(group.row));
    }
    return rows;
}

bool extend_to_cycle(const std::map<int, std::set<int>>& waits, std::vector<int>& path,
                     std::set<int>& visited) {
    const auto peers = waits.find(path.back());
    if (peers == waits.end() || !visited.insert(path.back()).second)
        return false;
    for (const int peer : peers->second) {
        if (const auto start = std::ranges::find(path, peer); start != path.end()) {
            path.erase(path.begin(), start);
            return true;
        }
        path.push_back(peer);
        if (extend_to_cycle(waits, path, visited))
            return true;
        path.pop_back();
    }
    return false;
}

} // namespace

Frame own_caller(const ThreadReport& thread, const Inspection& inspection) {
    const auto is_own = [](const Frame& frame) {
        return frame.line > 0 && !frame.function.starts_with("std::") &&
               !frame.function.starts_with("__");
    };
    Frame caller = caller_of(thread.call, inspection);
    if (is_own(caller) || thread.call.function.view().starts_with("MPI_"))
        return caller;
    const Stack stack = without_machinery(thread.stack);
    const auto own = std::ranges::find_if(stack, is_own);
    return own != stack.end() ? *own : caller;
}

std::vector<StandingRow> standing_of_threads(const RunResult& result) {
    AwaitedByThread awaited;
    for (const agent::Event& event : result.events)
        if (event.type == agent::Event::Type::awaited)
            awaited.emplace(event.thread, &event);
    std::vector<StandingRow> rows = rows_of(result, awaited, 0);
    if (rows.size() > threads_spelled_out_max)
        if (auto relative =
                rows_of(result, awaited, result.inspection.threads.back().id.rank() + 1);
            relative.size() < rows.size())
            return relative;
    return rows;
}

std::vector<int> wait_cycle(const RunResult& result) {
    std::map<int, std::set<int>> waits;
    for (const agent::Event& event : result.events)
        if (event.type == agent::Event::Type::awaited && event.decision.value >= 0)
            waits[event.thread.rank()].insert(event.decision.value);
    std::set<int> visited;
    for (const auto& [rank, peers] : waits)
        if (std::vector<int> path{rank}; extend_to_cycle(waits, path, visited))
            return path;
    return {};
}

std::vector<std::string> describe_unmatched_sends(const RunResult& result) {
    std::vector<std::string> sends;
    std::multimap<ThreadId, const agent::OperationView*> by_sender;
    for (const agent::Event& event : result.events)
        if (event.type == agent::Event::Type::unmatched)
            by_sender.emplace(event.operation.thread, &event.operation);
    sends.reserve(by_sender.size());
    for (const auto& [sender, send] : by_sender)
        sends.push_back(describe_operation(*send, result.inspection));
    return sends;
}

} // namespace mpirepro
