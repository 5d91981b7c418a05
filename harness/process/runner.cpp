// Runs one job under the scheduler, again and again, on one core.
#include "process/runner.hpp"

#include "base/files.hpp"
#include "process/check_command.hpp"
#include "process/debugger.hpp"
#include "process/inspection.hpp"
#include "process/mishap.hpp"
#include "process/signal_names.hpp"

namespace mpirepro {
namespace {

template <typename List>
auto vector_of(const List& list) {
    const auto items = list.view();
    return std::vector(items.begin(), items.end());
}

void write_plan(agent::RunBlock& block, const Job& job, const RunRequest& request) {
    block.plan = {.harness_process = getpid(),
                  .ranks = job.settings.ranks,
                  .normal_exit_status = job.settings.expected_exit,
                  .buffering = job.settings.buffering,
                  .strict_alignment = job.platform.strict_alignment,
                  .steady_ids = !job.in_place,
                  .inspect = request.inspect,
                  .sites_by_order = request.sites_by_order,
                  .logging = request.logging,
                  .entropy = job.settings.entropy,
                  .busy_steps_max = request.busy_steps_max,
                  .last_step = request.last_step,
                  .checkpoint_step = request.compare_to != nullptr ? request.compare_to->steps : 0,
                  .trail_stride = request.compare_to != nullptr ? request.compare_to->stride : 0,
                  .focus_step = request.focus_step,
                  .stall_seconds = job.settings.stall_seconds,
                  .timeout_seconds = job.settings.timeout_seconds,
                  .recipe = request.recipe};
    block.planned.assign(request.decisions);
    std::ranges::sort(block.planned.view());
    block.watched.assign(request.watched);
    block.shared_sites.assign(request.shared_sites);
}

RunFailure failure_of(const agent::Failure& failure) {
    Signature signature{.kind = failure.kind, .rank = failure.thread.rank()};
    if (!failure.message.view().empty())
        signature.message = failure.message.view();
    if (failure.signal != 0) {
        signature.signal = signal_name(failure.signal);
        signature.code = signal_code_name(failure.signal, failure.code);
    }
    if (failure.has_address)
        signature.address = failure.address;
    if (failure.kind == FailureKind::exit)
        signature.exit_status = failure.code;
    if (failure.kind == FailureKind::hang)
        signature.cause = failure.cause;
    return {signature, failure.thread, failure.site, failure.jumped_wild};
}

RunResult result_of(const agent::RunBlock& block) {
    RunResult result{.outcome = block.outcome,
                     .found_sites = vector_of(block.found_sites),
                     .met_sites = vector_of(block.met_sites),
                     .trail = {block.outcome.checkpoint_step, block.outcome.checkpoint_hash,
                               block.outcome.trail_stride, vector_of(block.trail)},
                     .events = vector_of(block.events)};
    for (const agent::Failure& failure : block.failures.view())
        result.failures.push_back(failure_of(failure));
    if (block.outcome.ending == agent::Ending::decided)
        result.verdict = result.failures.empty() ? Verdict::pass : Verdict::fail;
    else if (block.outcome.ending == agent::Ending::unknown)
        result.reason = block.reason.view();
    return result;
}

} // namespace

bool is_same_failure(const RunFailure& one, const RunFailure& other) {
    const Signature& a = one.signature;
    const Signature& b = other.signature;
    return a.kind == b.kind && a.signal == b.signal && a.code == b.code && a.cause == b.cause &&
           a.exit_status == b.exit_status && one.site == other.site &&
           one.misuse.has_value() == other.misuse.has_value() &&
           (!one.misuse || one.misuse->check == other.misuse->check);
}

Runner::Runner(Job job, int worker)
    : job_(std::move(job)), worker_(worker), files_(scratch_.folder()) {}

void Runner::carry_out(const RunRequest& request) {
    if (std::exchange(ranks_are_kept_, false))
        server_->send(agent::Command::reap);
    if (!server_ || !workspace_->reset()) {
        server_.reset();
        workspace_->clear();
        files_.clear();
        server_.emplace(job_, *workspace_, files_, scratch_.janitor(), worker_);
        misuses_.start(server_->block(), job_.settings.allowed);
    }
    files_.clear();
    write_plan(server_->block(), job_, request);
    server_->send(agent::Command::run);
    ranks_are_kept_ = request.inspect;
}

// Each fresh start has a cause that it removes: input is fetched, a file is copied ahead, or
// other runs are made to wait. A kill from outside is not likely to come again.
RunResult Runner::run(const RunRequest& request) {
    if (!workspace_)
        workspace_.emplace(scratch_.folder(), job_);
    for (bool was_repeated = false;;) {
        const WritesElsewhere::Turn turn(*job_.writes_elsewhere);
        workspace_->allow_writes_elsewhere(turn.is_alone());
        bool wants_input = false;
        try {
            RunResult result = attempt(request);
            if (!workspace_->needs_fresh_start() && workspace_->refusal().empty()) {
                if (may_have_been_killed(server_->block()) && !std::exchange(was_repeated, true))
                    continue;
                withdraw_if_killed(result);
                return result;
            }
        } catch (const Interruption& interruption) {
            wants_input = interruption.wants_input;
        } catch (const std::runtime_error&) {
            // A command that could not start has only been told that its exec failed.
            if (workspace_->refusal().empty())
                throw;
        }
        server_.reset();
        ranks_are_kept_ = false;
        if (wants_input)
            job_.input->fetch();
        else if (!workspace_->needs_fresh_start())
            return {.reason = workspace_->refusal()};
    }
}

RunResult Runner::attempt(const RunRequest& request) {
    carry_out(request);
    while (misuses_.permit_allowed_line(server_->block()))
        carry_out(request);
    RunResult result = result_of(server_->block());
    misuses_.read(server_->block(), result);
    result.read_input = !server_->input_is_pending();
    if (result.verdict == Verdict::pass && !job_.settings.check.empty())
        apply_check_command(job_.settings, *workspace_, files_, scratch_.janitor(), result);
    if (result.verdict == Verdict::fail || !job_.settings.check.empty())
        withdraw_if_out_of_room(scratch_.folder(), result);
    // A long run takes megabytes of decisions, and a search holds a batch of results.
    if (result.verdict != Verdict::pass || request.inspect || request.wants_decisions)
        result.decisions = vector_of(server_->block().taken);
    if (request.inspect) {
        inspect(server_->block(), result);
        result.inspection.output = tail_of(files_.output);
        result.inspection.errors = tail_of(files_.error);
    }
    return result;
}

void Runner::debug(ThreadId thread, int gdb_output) {
    open_debugger(server_->block(), thread, gdb_output);
}

} // namespace mpirepro
