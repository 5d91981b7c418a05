// Short phrases for the things that a run is made of.
#include "explore/wording.hpp"

#include <fmt/core.h>

namespace mpirepro {

std::string name_of(ThreadId thread) {
    return thread.index() == 0 ? fmt::format("rank {}", thread.rank())
                               : fmt::format("rank {} thread {}", thread.rank(), thread.index());
}

std::string name_of_ranks(const std::vector<int>& ranks) {
    std::string text = ranks.size() == 1 ? "rank " : "ranks ";
    for (std::size_t first = 0, last = 0; first < ranks.size(); first = ++last) {
        while (last + 1 < ranks.size() && ranks[last + 1] == ranks[last] + 1)
            ++last;
        text += fmt::format("{}{}", first == 0 ? "" : ", ", ranks[first]);
        if (last > first)
            text += fmt::format("-{}", ranks[last]);
    }
    return text;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string source_of(const Frame& frame) {
    if (frame.file.empty())
        return frame.module;
    const std::string name = std::filesystem::path(frame.file).filename();
    return frame.line > 0 ? fmt::format("{}:{}", name, frame.line) : name;
}

Frame caller_of(const agent::Call& call, const Inspection& inspection) {
    const auto found = inspection.callers.find(call.return_address);
    return found != inspection.callers.end() ? found->second : Frame{};
}

namespace {

std::string with_source(const std::string& text, const agent::Call& call,
                        const Inspection& inspection) {
    const std::string source = source_of(caller_of(call, inspection));
    return source.empty() ? text : fmt::format("{} ({})", text, source);
}

} // namespace

std::string describe_call(const agent::Call& call, const Inspection& inspection) {
    return with_source(std::string(call.function.view()), call, inspection);
}

std::string describe_peer(const minimpi::control::Operation& operation, const std::string& peer) {
    namespace control = minimpi::control;
    using enum control::Operation::Kind;
    if (operation.peer == control::no_peer || operation.kind == generalized)
        return "";
    if (operation.kind == collective)
        return "with root " + peer;
    if (operation.kind == rma)
        return operation.peer == control::any_peer ? "" : "on " + peer;
    return fmt::format(
        "{} {}, {}", operation.kind == receive || operation.kind == probe ? "from" : "to",
        operation.peer == control::any_peer ? "any rank" : peer,
        operation.tag == control::any_tag ? "any tag" : fmt::format("tag {}", operation.tag));
}

std::string describe_operation(const agent::OperationView& operation,
                               const Inspection& inspection) {
    const std::string peer = describe_peer(operation.what, std::to_string(operation.what.peer));
    return with_source(fmt::format("{}'s {}{}{}", name_of(operation.thread),
                                   operation.call.function.view(), peer.empty() ? "" : " ", peer),
                       operation.call, inspection);
}

std::string headline_of(const Signature& signature) {
    const std::string message = signature.message.value_or("");
    switch (signature.kind) {
    case FailureKind::signal:
        return signature.signal.value_or("a fatal signal") +
               (signature.code ? fmt::format(" ({})", *signature.code) : "") +
               (signature.address ? fmt::format(" at {:#x}", *signature.address) : "");
    case FailureKind::assertion:
        return message.empty() ? "assertion failed" : fmt::format("assertion `{}` failed", message);
    case FailureKind::hang:
        return std::string(signature.cause ? name_of(*signature.cause) : "hang");
    case FailureKind::exit:
        return message.empty() ? fmt::format("exit status {}", signature.exit_status.value_or(0))
                               : message;
    default:
        return fmt::format("{}{}{}", name_of(signature.kind), message.empty() ? "" : ": ", message);
    }
}

} // namespace mpirepro
