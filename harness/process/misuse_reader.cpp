// Gives the misuses of a run their source lines, and tells the agent which the user allows.
#include "process/misuse_reader.hpp"

#include "process/inspection.hpp"
#include "process/stack_reader.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

bool names_line_of(const Allowance& allowance, const Frame& frame) {
    const std::string file = std::filesystem::path(allowance.file).lexically_normal();
    const std::string path = std::filesystem::path(frame.file).lexically_normal();
    return frame.line == allowance.line && (path == file || path.ends_with("/" + file));
}

bool is_same_warning(const Misuse& one, const Misuse& other) {
    return one.check == other.check &&
           std::ranges::is_permutation(
               one.sides, other.sides, [](const MisuseSide& left, const MisuseSide& right) {
                   return left.function == right.function && left.caller == right.caller;
               });
}

} // namespace

void merge_warnings(std::vector<Misuse>& known, const std::vector<Misuse>& more) {
    for (const Misuse& warning : more)
        if (std::ranges::none_of(known,
                                 [&](const Misuse& old) { return is_same_warning(old, warning); }))
            known.push_back(warning);
}

void MisuseReader::start(agent::RunBlock& block, const std::vector<Allowance>& allowed) {
    allowed_ = allowed;
    frames_.clear();
    for (const Allowance& allowance : allowed)
        if (allowance.file.empty())
            block.permits.push({allowance.check, 0});
}

// All ranks are forks of the server, so it can name their addresses.
void MisuseReader::look_up_calls(const agent::RunBlock& block) try {
    std::optional<StackReader> reader;
    const auto look_up = [&](const agent::Misuse& misuse) {
        for (const agent::MisuseSide& side : misuse.sides) {
            const std::uint64_t address = side.call.return_address;
            if (address == 0 || !frames_.try_emplace(address).second)
                continue;
            if (!reader)
                reader.emplace(block.server_process);
            frames_[address] = reader->frames_of_call(address);
        }
    };
    for (const agent::Failure& failure : block.failures.view())
        look_up(failure.misuse);
    std::ranges::for_each(block.warnings.view(), look_up);
} catch (const std::runtime_error&) {
    // The lines stay unknown, and the inspection of a failure says why.
    return;
}

bool MisuseReader::permit_allowed_line(agent::RunBlock& block) {
    look_up_calls(block);
    for (const agent::Failure& failure : block.failures.view())
        for (const agent::MisuseSide& side : failure.misuse.sides)
            for (const Frame& frame : frames_[side.call.return_address])
                for (const Allowance& allowance : allowed_)
                    if (allowance.check == failure.misuse.check && names_line_of(allowance, frame))
                        return block.permits.push({allowance.check, side.call.return_address});
    return false;
}

Misuse MisuseReader::misuse_from(const agent::Misuse& record) {
    Misuse misuse{record.check, std::string(record.message.view()), {}};
    for (const auto& [rank, call] : record.sides)
        if (!call.function.view().empty())
            misuse.sides.push_back({rank, std::string(call.function.view()),
                                    caller_among(frames_[call.return_address])});
    return misuse;
}

void MisuseReader::read(const agent::RunBlock& block, RunResult& result) {
    look_up_calls(block);
    for (std::size_t index = 0; index < block.failures.size; ++index)
        if (const agent::Failure& recorded = block.failures.items[index]; recorded.is_misuse) {
            RunFailure& failure = result.failures[index];
            const Misuse& misuse = failure.misuse.emplace(misuse_from(recorded.misuse));
            failure.signature.message =
                fmt::format("{}: {}", name_of(misuse.check), misuse.message);
        }
    for (const agent::Misuse& warning : block.warnings.view())
        merge_warnings(result.warnings, {misuse_from(warning)});
}

} // namespace mpirepro
