// Notes how the traced processes end, and reads the stacks of those that end badly.
#include "watch/deaths.hpp"

#include "process/signal_names.hpp"
#include "report/parse_report.hpp"
#include "watch/mpi_code.hpp"
#include "watch/procfs.hpp"
#include "watch/tracee.hpp"

#include <sys/wait.h>

namespace mpirepro {
namespace {

constexpr std::size_t faults_kept_max = 4;
constexpr std::size_t deaths_max = 4096;
// A launcher kills all ranks of a failed job, and each stack takes milliseconds.
constexpr std::size_t ranks_read_max = 128;
constexpr std::size_t abort_message_bytes_max = 4096;

bool is_one_of(int signal, std::initializer_list<int> signals) {
    return std::ranges::count(signals, signal) > 0;
}

bool is_fault(int signal) {
    return is_one_of(signal, {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT});
}

bool is_first_thread(pid_t thread) {
    return tgkill(thread, thread, 0) == 0;
}

bool is_order_to_end(pid_t thread, const siginfo_t& signal) {
    return is_request_to_end(signal.si_signo) && signal.si_pid != procfs::process_of(thread);
}

// In the tracer's thread. A sender of ours stays in /proc until that thread has seen its end.
bool is_from_outside(const siginfo_t& signal) {
    return signal.si_code == SI_USER &&
           procfs::text_of(signal.si_pid, "status")
                   .find("\nTracerPid:\t" + std::to_string(gettid()) + "\n") == std::string::npos;
}

std::optional<std::uint64_t> data_address_of(const siginfo_t& signal) {
    if (!is_one_of(signal.si_signo, {SIGSEGV, SIGBUS}) || signal.si_code <= 0 ||
        signal.si_code == SI_KERNEL)
        return std::nullopt;
    return reinterpret_cast<std::uint64_t>(signal.si_addr);
}

Stack stack_at(StackReader* reader, const std::optional<processor::Registers>& registers) {
    return reader != nullptr && registers
               ? reader->unwind(registers->values, registers->program_counter)
               : Stack{};
}

// glibc keeps its last words in __abort_msg, after a 4-byte size. Unlike standard error, this
// belongs to one process and cannot be redirected.
void add_abort_message(pid_t thread, StackReader& reader, Signature& signature) {
    const std::uint64_t record = tracee::word_at(thread, reader.address_of("libc.", "__abort_msg"));
    if (record == 0)
        return;
    std::string text = tracee::read(thread, record + 4, abort_message_bytes_max);
    text.resize(std::min(text.size(), text.find('\0')));
    const Report report = parse_report(text);
    if (!report.failures.empty() && report.failures.front().kind == FailureKind::assertion) {
        signature.kind = FailureKind::assertion;
        signature.message = report.failures.front().message;
    } else {
        signature.message = text.substr(0, text.find('\n'));
    }
}

bool called_exit(const Stack& stack) {
    return std::ranges::any_of(stack, [](const Frame& frame) {
        return frame.function == "exit" || frame.function.ends_with("_exit") ||
               frame.function == "_Exit";
    });
}

} // namespace

bool is_request_to_end(int signal) {
    return is_one_of(signal, {SIGTERM, SIGINT, SIGHUP, SIGQUIT});
}

void DeathLog::on_signal(pid_t thread, const siginfo_t& signal) {
    if (is_closed_)
        return;
    ThreadSignals& signals = signals_[thread];
    signals.latest = signal;
    signals.was_told_to_end = signals.was_told_to_end || is_order_to_end(thread, signal);
    if (!outside_order_ && is_request_to_end(signal.si_signo) && is_from_outside(signal))
        outside_order_ = {signal.si_signo, ++clock_};
    const auto registers = is_fault(signal.si_signo) ? tracee::registers_of(thread) : std::nullopt;
    if (!registers)
        return;
    std::vector<Fault>& faults = signals.faults;
    const auto earlier = std::ranges::find_if(faults, [&](const Fault& fault) {
        return fault.registers.program_counter == registers->program_counter;
    });
    // A handler that returns to raise its signal again, or that has no stack left, says less.
    if (earlier != faults.end() && !data_address_of(signal) &&
        earlier->registers.values == registers->values)
        return;
    if (earlier != faults.end())
        faults.erase(earlier);
    else if (faults.size() == faults_kept_max)
        faults.erase(faults.begin());
    faults.push_back({signal, *registers, ++clock_});
}

const DeathLog::Fault* DeathLog::fatal_fault(pid_t thread, const ThreadSignals& signals, int status,
                                             StackReader* reader) {
    const auto registers = signals.faults.empty() ? std::nullopt : tracee::registers_of(thread);
    if (!registers)
        return nullptr;
    const std::vector<std::uint64_t> unfinished =
        reader != nullptr ? reader->code_addresses(registers->values, registers->program_counter)
                          : std::vector<std::uint64_t>{};
    for (const Fault& fault : signals.faults) {
        const std::uint64_t place = fault.registers.program_counter;
        // No stack can be followed through a jump to where there is no code.
        if (std::ranges::count(unfinished, place) > 0 || data_address_of(fault.signal) == place)
            return &fault;
    }
    const Fault& latest = signals.faults.back();
    return WIFSIGNALED(status) && WTERMSIG(status) == latest.signal.si_signo ? &latest : nullptr;
}

Death DeathLog::crash_of(pid_t thread, const Fault& fault, StackReader* reader) {
    const siginfo_t& signal = fault.signal;
    Signature signature{.kind = FailureKind::signal,
                        .signal = signal_name(signal.si_signo),
                        .code = signal_code_name(signal.si_signo, signal.si_code),
                        .address = data_address_of(signal)};
    processor::Registers registers = fault.registers;
    if (signature.address == registers.program_counter)
        processor::undo_call(
            registers, [&](std::uint64_t address) { return tracee::word_at(thread, address); });
    signature.stack = stack_at(reader, registers);
    if (signal.si_signo == SIGABRT && reader != nullptr)
        add_abort_message(thread, *reader, signature);
    return {.manner = Death::Manner::crashed, .order = fault.order, .signature = signature};
}

DeathLog::Dying& DeathLog::dying(pid_t process, pid_t thread, int status, bool has_faults) {
    const auto [entry, is_new] = dying_.try_emplace(process);
    Dying& record = entry->second;
    if (is_new)
        record.role = role_of(thread);
    const bool may_have_crashed = has_faults || (WIFSIGNALED(status) && is_fault(WTERMSIG(status)));
    if (!record.reader &&
        (may_have_crashed || (is_new && record.role.is_rank && ++ranks_read_ <= ranks_read_max)))
        try {
            record.reader = std::make_unique<StackReader>(thread);
        } catch (const std::runtime_error& error) {
            stacks_missing_ = error.what();
        }
    return record;
}

void DeathLog::note_success(pid_t process) {
    // Most processes are no ranks, and this one file rules them out.
    if (procfs::text_of(process, "environ").find("_RANK=") == std::string::npos)
        return;
    if (const Role role = role_of(process); role.is_rank && role.rank)
        first_rank_to_leave_.emplace(role.parent, *role.rank);
}

void DeathLog::on_exit(pid_t thread, int status) {
    if (status == 0) {
        if (!is_closed_ && is_first_thread(thread))
            note_success(thread);
        return;
    }
    const ThreadSignals& signals = signals_[thread];
    if (is_closed_ && signals.faults.empty())
        return;
    Dying& process = dying(procfs::process_of(thread), thread, status, !signals.faults.empty());
    process.was_told_to_end = process.was_told_to_end || signals.was_told_to_end;
    StackReader* reader = process.reader.get();
    if (const Fault* fault = fatal_fault(thread, signals, status, reader)) {
        process.threads.push_back(crash_of(thread, *fault, reader));
        return;
    }
    if (is_closed_)
        return;

    using enum Death::Manner;
    Death death{.order = ++clock_};
    Signature& signature = death.signature;
    signature.stack = stack_at(reader, tracee::registers_of(thread));
    if (WIFSIGNALED(status)) {
        signature.kind = FailureKind::signal;
        signature.signal = signal_name(WTERMSIG(status));
        // A closed pipe is how a rank learns that its launcher has gone.
        if (process.role.is_rank && signals.latest.si_signo == WTERMSIG(status) &&
            WTERMSIG(status) != SIGPIPE && !signals.was_told_to_end)
            death.manner = crashed;
    } else {
        signature.kind = FailureKind::exit;
        signature.exit_status = WEXITSTATUS(status);
        if (!signals.was_told_to_end && called_exit(signature.stack))
            death.manner = exited;
    }
    const bool exits_in_mpi =
        death.manner == exited && std::ranges::any_of(signature.stack, is_mpi_frame);
    if (death.manner != crashed && (exits_in_mpi || is_aborting(signature.stack)))
        death.manner = aborted;
    // Among equals, the first thread speaks for its process.
    process.threads.insert(is_first_thread(thread) ? process.threads.begin()
                                                   : process.threads.end(),
                           std::move(death));
}

void DeathLog::on_reaped(pid_t thread, int status) {
    signals_.erase(thread);
    first_rank_to_leave_.erase(thread);
    if (status == 0 && !is_closed_)
        std::erase_if(deaths_, [&](const Death& death) {
            return !death.role.is_rank && death.role.parent == thread;
        });
    // A process's first thread is reaped after all its others.
    auto process = dying_.extract(thread);
    if (!process || process.mapped().threads.empty())
        return;
    std::vector<Death>& threads = process.mapped().threads;
    const auto culprit = std::ranges::max_element(threads, {}, [](const Death& death) {
        return std::pair(death.manner, death.manner == Death::Manner::crashed ? ~death.order : 0);
    });
    Death death = std::move(*culprit);
    threads.erase(culprit);
    // No stack need show the call: a sanitizer makes the system call itself.
    if (death.signature.exit_status && !process.mapped().was_told_to_end)
        death.manner = std::max(death.manner, Death::Manner::exited);
    for (Death& other : threads)
        death.signature.other_threads.push_back(std::move(other.signature.stack));
    death.role = process.mapped().role;
    death.signature.rank = death.role.rank;
    if (const auto left = first_rank_to_leave_.find(death.role.parent);
        left != first_rank_to_leave_.end())
        death.rank_that_left = left->second;
    if ((death.role.is_rank || death.manner == Death::Manner::crashed) &&
        deaths_.size() < deaths_max)
        deaths_.push_back(std::move(death));
}

std::vector<Death> DeathLog::deaths() const {
    std::vector<Death> sorted = deaths_;
    std::ranges::sort(sorted, {}, &Death::order);
    return sorted;
}

} // namespace mpirepro
