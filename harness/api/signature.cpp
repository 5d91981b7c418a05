// Compares a failure with a test's description of it.
#include "api/names.hpp"
#include "process/signal_names.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace mpirepro::api {
namespace {

bool holds_function(const Stack& stack, const std::string& function) {
    return std::ranges::any_of(stack, [&](const Frame& frame) {
        return frame.function == function || frame.function.ends_with("::" + function);
    });
}

// No one thread is to blame for a deadlock.
bool lies_in(const Result& result, const Failure& failure, const std::string& function) {
    return holds_function(failure.stack, function) ||
           (failure.cause == HangCause::deadlock && &failure == &result.failures.front() &&
            std::ranges::any_of(result.threads, [&](const Thread& thread) {
                return holds_function(thread.stack, function);
            }));
}

} // namespace

bool has_failure(const Result& result, const Signature& wanted) {
    const auto fits = [](const auto& asked, const auto& seen) {
        return asked == std::remove_cvref_t<decltype(asked)>{} || asked == seen;
    };
    return std::ranges::any_of(result.failures, [&](const Failure& failure) {
        return fits(wanted.kind, failure.kind) && fits(wanted.cause, failure.cause) &&
               fits(wanted.rank, failure.rank) && fits(wanted.signal, failure.signal) &&
               fits(wanted.code, failure.code) && fits(wanted.address, failure.address) &&
               fits(wanted.exit_status, failure.exit_status) && fits(wanted.check, failure.check) &&
               failure.message.find(wanted.message) != std::string::npos &&
               (wanted.function.empty() || lies_in(result, failure, wanted.function));
    });
}

std::string describe(const Signature& signature) {
    const auto number = [](const std::optional<int>& value) {
        return value ? std::to_string(*value) : "";
    };
    const std::vector<std::pair<const char*, std::string>> members{
        {"kind", signature.kind ? names::failure_kinds.of(*signature.kind) : ""},
        {"cause", signature.cause ? names::hang_causes.of(*signature.cause) : ""},
        {"rank", number(signature.rank)},
        {"signal", signature.signal ? signal_name(*signature.signal) : ""},
        {"code", signature.code},
        {"address", signature.address ? fmt::format("{:#x}", *signature.address) : ""},
        {"exit_status", number(signature.exit_status)},
        {"check", signature.check},
        {"message", signature.message},
        {"function", signature.function}};
    std::vector<std::string> given;
    for (const auto& [name, value] : members)
        if (!value.empty())
            given.push_back(fmt::format("{}: {}", name, value));
    return fmt::format("{{{}}}", fmt::join(given, ", "));
}

} // namespace mpirepro::api
