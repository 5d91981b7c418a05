// Runs every format's parser over the cleaned text, and joins what describes the same failure.
#include "report/parse_report.hpp"

#include "report/clean_text.hpp"
#include "report/formats.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <deque>
#include <fmt/core.h>
#include <fstream>

namespace mpirepro {
namespace {

constexpr std::array report_formats{find_open_mpi_traces,      find_old_open_mpi_traces,
                                    find_glibc_assertions,     find_gdb_backtraces,
                                    find_visual_studio_stacks, find_macos_crash_logs};

// Keeps the pairing of notices with dumps linear in the length of the report.
constexpr std::size_t waiting_notices_max = 4096;

template <class Value>
bool may_be_equal(const std::optional<Value>& one, const std::optional<Value>& other) {
    return !one || !other || one == other;
}

// A dump that names no signal comes from the system, which may give another address than the
// process saw: after a jump to address 0, for example.
bool may_announce(const Signature& notice, const Signature& dump) {
    return dump.kind == FailureKind::signal && may_be_equal(notice.signal, dump.signal) &&
           (!dump.signal || may_be_equal(notice.address, dump.address));
}

Signature joined(const Signature& notice, Signature dump) {
    dump.kind = notice.kind;
    for (const auto field : {&Signature::message, &Signature::signal, &Signature::code})
        if (!(dump.*field))
            dump.*field = notice.*field;
    if (!dump.address)
        dump.address = notice.address;
    return dump;
}

// A dump takes the place of the earliest notice that fits it, one with its address by preference.
std::vector<Signature> join_notices_with_dumps(std::vector<Finding> findings) {
    std::vector<Signature> failures;
    std::deque<std::size_t> waiting;
    for (Finding& finding : findings) {
        const auto fits = [&](std::size_t index) {
            return !finding.is_notice && may_announce(failures[index], finding.failure);
        };
        auto notice = std::ranges::find_if(waiting, [&](std::size_t index) {
            return fits(index) && failures[index].address == finding.failure.address;
        });
        if (notice == waiting.end())
            notice = std::ranges::find_if(waiting, fits);
        if (notice != waiting.end()) {
            failures[*notice] = joined(failures[*notice], std::move(finding.failure));
            waiting.erase(notice);
            continue;
        }
        if (finding.is_notice && waiting.size() < waiting_notices_max)
            waiting.push_back(failures.size());
        failures.push_back(std::move(finding.failure));
    }
    return failures;
}

} // namespace

Report parse_report(std::string_view pasted) {
    const std::string text = clean_text(pasted);
    std::vector<Finding> findings;
    for (const auto find : report_formats)
        std::ranges::move(find(text), std::back_inserter(findings));
    std::ranges::stable_sort(findings, {}, &Finding::position);
    return {join_notices_with_dumps(std::move(findings))};
}

Report read_report(const std::filesystem::path& file) {
    const auto refusal = [&](std::string_view cause) {
        return std::runtime_error(fmt::format("cannot read report {}: {}", file.string(), cause));
    };
    std::ifstream stream(file, std::ios::binary);
    std::string pasted;
    // In blocks, because a pipe has no size to ask for.
    for (std::array<char, 1U << 16U> block; stream;) {
        stream.read(block.data(), block.size());
        pasted.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (pasted.size() > report_bytes_max)
            throw refusal(fmt::format("it is larger than {} MiB", report_bytes_max >> 20U));
    }
    if (!stream.eof())
        throw refusal(std::strerror(errno));
    return parse_report(pasted);
}

} // namespace mpirepro
