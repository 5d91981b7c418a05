// Joins what describes the same failure, and leaves out what only followed from one.
#include "report/formats.hpp"

#include <algorithm>
#include <map>

namespace mpirepro {
namespace {

// Keeps the pairing of notices with dumps linear in the length of the report.
constexpr std::size_t waiting_notices_max = 256;

template <class Value>
bool may_be_equal(const std::optional<Value>& one, const std::optional<Value>& other) {
    return !one || !other || one == other;
}

// A dump that names no signal comes from the system, which may give another address than the
// process saw: after a jump to address 0, for example.
bool may_announce(const Signature& notice, const Signature& dump) {
    return (dump.kind == FailureKind::signal || (dump.kind == notice.kind && !dump.message)) &&
           may_be_equal(notice.signal, dump.signal) && may_be_equal(notice.rank, dump.rank) &&
           (!dump.signal || may_be_equal(notice.address, dump.address));
}

void fill_in(Signature& failure, Signature dump) {
    for (const auto field : {&Signature::message, &Signature::signal, &Signature::code})
        if (!(failure.*field))
            failure.*field = dump.*field;
    if (!failure.rank)
        failure.rank = dump.rank;
    if (top_frames(failure).empty() && !dump.stack.empty()) {
        failure.stack = std::move(dump.stack);
        failure.other_threads = std::move(dump.other_threads);
    }
}

// A dump goes to the earliest notice that fits it, one with its address by preference.
Findings join_notices_with_dumps(Findings findings) {
    Findings joined;
    std::vector<std::size_t> waiting;
    std::map<std::string, std::size_t> by_process;
    for (ReportFinding& finding : findings) {
        // A handler that raises its signal again makes the next handler print a false address.
        if (const auto same = by_process.find(finding.process);
            same != by_process.end() &&
            joined[same->second].failure.signal == finding.failure.signal &&
            finding.failure.code == std::nullopt) {
            fill_in(joined[same->second].failure, std::move(finding.failure));
            by_process.erase(same);
            continue;
        }
        const auto fits = [&](std::size_t index) {
            return finding.role == FindingRole::report &&
                   may_announce(joined[index].failure, finding.failure);
        };
        auto notice = std::ranges::find_if(waiting, [&](std::size_t index) {
            return fits(index) && joined[index].failure.address == finding.failure.address;
        });
        if (notice == waiting.end())
            notice = std::ranges::find_if(waiting, fits);
        if (notice != waiting.end()) {
            ReportFinding& announced = joined[*notice];
            announced.role = FindingRole::report;
            if (finding.failure.address)
                announced.failure.address = finding.failure.address;
            fill_in(announced.failure, std::move(finding.failure));
            waiting.erase(notice);
            continue;
        }
        if (finding.role != FindingRole::report && waiting.size() < waiting_notices_max)
            waiting.push_back(joined.size());
        if (finding.role == FindingRole::notice && !finding.process.empty())
            by_process[finding.process] = joined.size();
        joined.push_back(std::move(finding));
    }
    return joined;
}

Findings take_out(Findings& findings, FindingRole role) {
    const auto taken = std::ranges::stable_partition(
        findings, [&](const ReportFinding& finding) { return finding.role != role; });
    Findings result(std::move_iterator(taken.begin()), std::move_iterator(taken.end()));
    findings.erase(taken.begin(), taken.end());
    return result;
}

// Lower is more telling. SIGKILL may be the launcher's clean-up, or the kernel's answer to a lack
// of memory.
int vagueness_of(const ReportFinding& aftermath) {
    const Signature& failure = aftermath.failure;
    if (failure.kind == FailureKind::signal)
        return failure.signal == "SIGKILL" ? 3 : failure.rank ? 0 : 1;
    return failure.kind == FailureKind::exit && !failure.exit_status && !failure.rank ? 4 : 2;
}

// Ranks that crash after another has aborted the job were being torn down.
bool came_first(const ReportFinding& abort, const ReportFinding& report) {
    return abort.position < report.position && report.failure.kind == FailureKind::signal &&
           (!abort.failure.rank || abort.failure.rank != report.failure.rank);
}

} // namespace

std::vector<Signature> select_failures(Findings findings) {
    Findings chosen = take_out(findings, FindingRole::verdict);
    const Findings aborts = take_out(findings, FindingRole::abort);
    const Findings aftermath = take_out(findings, FindingRole::aftermath);
    const auto last_word = std::ranges::min_element(aftermath, {}, vagueness_of);
    const auto is_confirmed = [&](const ReportFinding& finding) {
        return last_word != aftermath.end() && finding.failure.signal &&
               last_word->failure.signal == finding.failure.signal;
    };
    if (chosen.empty()) {
        chosen = join_notices_with_dumps(std::move(findings));
        std::erase_if(chosen, [&](const ReportFinding& finding) {
            return finding.role == FindingRole::hint && !is_confirmed(finding);
        });
        if (chosen.size() == 1 && !chosen[0].failure.rank && is_confirmed(chosen[0]))
            chosen[0].failure.rank = last_word->failure.rank;
        if (!aborts.empty() && (chosen.empty() || came_first(aborts.front(), chosen.front())))
            chosen.insert(chosen.begin(), aborts.front());
    }
    if (chosen.empty() && last_word != aftermath.end())
        chosen.push_back(*last_word);
    std::vector<Signature> failures;
    failures.reserve(chosen.size());
    for (ReportFinding& finding : chosen)
        failures.push_back(std::move(finding.failure));
    return failures;
}

} // namespace mpirepro
