// Names the misuse behind an error that minimpi raises with or without a scheduler.
#include "check/calls.hpp"
#include "core/error.hpp"
#include "core/process.hpp"

#include <mpi.h>
#include <optional>

namespace minimpi::check {
namespace {

std::optional<Check> check_behind(int code, const RunningCall& running) {
    const std::string_view function = running.call.function;
    if (function.ends_with("_call_errhandler"))
        return {};
    switch (code) {
    case MPI_ERR_COMM:
    case MPI_ERR_ERRHANDLER:
    case MPI_ERR_GROUP:
    case MPI_ERR_INFO:
    case MPI_ERR_KEYVAL:
    case MPI_ERR_OP:
    case MPI_ERR_TOPOLOGY:
    case MPI_ERR_TYPE:
    case MPI_ERR_WIN: return Check::invalid_handle;
    case MPI_ERR_ARG:
    case MPI_ERR_ASSERT:
    case MPI_ERR_BASE:
    case MPI_ERR_BUFFER:
    case MPI_ERR_COUNT:
    case MPI_ERR_DIMS:
    case MPI_ERR_DISP:
    case MPI_ERR_INFO_KEY:
    case MPI_ERR_INFO_NOKEY:
    case MPI_ERR_INFO_VALUE:
    case MPI_ERR_LOCKTYPE:
    case MPI_ERR_RANK:
    case MPI_ERR_RMA_ATTACH:
    case MPI_ERR_RMA_FLAVOR:
    case MPI_ERR_RMA_RANGE:
    case MPI_ERR_ROOT:
    case MPI_ERR_SIZE:
    case MPI_ERR_TAG: return Check::invalid_argument;
    case MPI_ERR_REQUEST: return Check::invalid_request;
    case MPI_ERR_RMA_SYNC: return Check::rma_epoch;
    case MPI_ERR_TRUNCATE: return Check::truncation;
    // Otherwise the error is that of a generalized request.
    case MPI_ERR_IN_STATUS:
        return running.truncated_receive.function ? std::optional(Check::truncation) : std::nullopt;
    case MPI_ERR_OTHER:
        if (process.phase != Process::Phase::running || function == "MPI_Init" ||
            function == "MPI_Init_thread")
            return Check::outside_init;
        return {};
    default: return {};
    }
}

} // namespace

bool error_is_allowed(const Error& error) {
    const RunningCall& running = running_call();
    const std::optional<Check> check = check_behind(error.code, running);
    if (!check)
        return false;
    const std::string_view text = error_text(error.code);
    const std::string_view error_class = text.substr(0, text.find(':'));
    const bool blames_receive = *check == Check::truncation && running.truncated_receive.function;
    report(*check, blames_receive ? running.truncated_receive : running.call, running.other_side,
           "%s: %s (%.*s)", running.call.function, error.cause.data(),
           static_cast<int>(error_class.size()), error_class.data());
    return true;
}

} // namespace minimpi::check
