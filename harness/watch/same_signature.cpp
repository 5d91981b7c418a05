// The rule that groups failures.
#include "watch/watch_run.hpp"

#include <re2/re2.h>

namespace mpirepro {
namespace {

// An assertion's text is source code. Other messages hold ranks, pids, handles and sizes.
std::optional<std::string> lasting_message(const Signature& failure) {
    static const RE2 number(R"(-?\b(0x[[:xdigit:]]+|\d[[:xdigit:]]*)\b|\(nil\))");
    std::optional<std::string> message = failure.message;
    // These say the same in other fields, and their wording depends on who was heard first.
    if (failure.kind == FailureKind::hang || failure.kind == FailureKind::signal ||
        failure.kind == FailureKind::exit)
        return std::nullopt;
    if (message && failure.kind != FailureKind::assertion)
        RE2::GlobalReplace(&*message, number, "#");
    return message;
}

template <typename Value>
bool equal_where_known(const std::optional<Value>& one, const std::optional<Value>& other) {
    return !one || !other || one == other;
}

} // namespace

bool same_signature(const Signature& one, const Signature& other) {
    const std::vector<std::string> frames = top_frames(one);
    const std::vector<std::string> other_frames = top_frames(other);
    return one.kind == other.kind && equal_where_known(one.cause, other.cause) &&
           (one.kind != FailureKind::signal || equal_where_known(one.signal, other.signal)) &&
           (one.kind != FailureKind::exit ||
            equal_where_known(one.exit_status, other.exit_status)) &&
           equal_where_known(lasting_message(one), lasting_message(other)) &&
           (frames.empty() || other_frames.empty() || frames == other_frames);
}

} // namespace mpirepro
