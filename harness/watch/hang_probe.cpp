// Samples a job that has reached its timeout, to tell whether it is stuck or still moving.
#include "watch/hang_probe.hpp"

#include "watch/mpi_code.hpp"
#include "watch/procfs.hpp"

#include <filesystem>
#include <sys/ptrace.h>

namespace mpirepro {
namespace {

// The job is watched for half its timeout, within these bounds.
constexpr int rounds_min = 12;
constexpr int rounds_max = 100;
// Long enough to see a loop around sleep(1) come by twice.
constexpr int rounds_when_unsure = 30;
constexpr int rounds_to_see_all_threads = 4;
// A thread in an uninterruptible wait never stops.
constexpr int calls_while_awaiting_max = 10;
// Each reader holds descriptors and debug information.
constexpr std::size_t readers_kept_max = 32;

const std::string breakpoint_code(processor::breakpoint.begin(), processor::breakpoint.end());

} // namespace

HangProbe::HangProbe(pid_t keeper, double timeout_seconds)
    : keeper_(keeper), rounds_wanted_(static_cast<int>(std::clamp<double>(
                           std::chrono::duration<double>(timeout_seconds / 2) / round_interval,
                           rounds_min, rounds_max))) {}

// The ranks and what they started. If there are none, every process.
std::set<pid_t> HangProbe::processes_of_job() {
    std::set<pid_t> all;
    std::set<pid_t> of_ranks;
    for (const pid_t process : procfs::descendants_of(keeper_)) {
        if (procfs::status_of(process).state == 'Z' && procfs::threads_of(process).size() < 2)
            continue;
        if (!processes_.contains(process))
            processes_[process] = {
                role_of(process), std::filesystem::path(procfs::executable_of(process)).filename()};
        const Role& role = processes_[process].role;
        all.insert(process);
        if (role.is_rank || of_ranks.contains(role.parent))
            of_ranks.insert(process);
    }
    return of_ranks.empty() ? all : of_ranks;
}

bool HangProbe::knows_enough() const {
    bool has_advanced = sampling_.processes_changed;
    bool is_unsure = false;
    for (const auto& [id, thread] : threads_)
        if (thread.runs_program) {
            has_advanced = has_advanced || thread.motion.has_advanced();
            is_unsure = is_unsure || thread.motion.activity() > ThreadActivity::spinning;
        }
    return sampling_.rounds >= (has_advanced ? rounds_to_see_all_threads
                                : is_unsure  ? std::max(rounds_wanted_, rounds_when_unsure)
                                             : rounds_wanted_);
}

bool HangProbe::start_round() {
    if (!awaited_.empty() && ++calls_while_awaiting_ <= calls_while_awaiting_max)
        return true;
    calls_while_awaiting_ = awaited_.empty() ? 0 : calls_while_awaiting_;
    sampling_.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    const std::set<pid_t> current = processes_of_job();
    if (sampling_.rounds == 0)
        sampled_processes_ = current;
    sampling_.processes_changed = sampling_.processes_changed || current != sampled_processes_;
    if (knows_enough())
        return false;
    ++sampling_.rounds;
    awaited_.clear();
    for (const pid_t process : sampled_processes_)
        for (const pid_t id : procfs::threads_of(process)) {
            const char state = procfs::status_of(id).state;
            if (state == 'Z' || state == 'X')
                continue;
            Thread& thread = threads_[id];
            thread.process = process;
            thread.was_running = state == 'R';
            thread.runs_program = thread.runs_program || id == process;
            // Waking a library's idle thread would change the heap that it shares with the program.
            if (!thread.runs_program && !thread.was_running && !thread.motion.place().empty())
                continue;
            if (ptrace(PTRACE_INTERRUPT, id, 0, 0) == 0)
                awaited_.insert(id);
        }
    return true;
}

void HangProbe::set_breakpoint(pid_t thread, pid_t process, std::uint64_t address) {
    displaced_code_.try_emplace({process, address},
                                tracee::read(thread, address, breakpoint_code.size()));
    if (!tracee::write(thread, address, breakpoint_code))
        threads_[thread].motion = {}; // which leaves it unseen, and never stuck
}

void HangProbe::on_stop(pid_t id) {
    const auto registers = awaited_.erase(id) > 0 ? tracee::registers_of(id) : std::nullopt;
    if (!registers)
        return;
    Thread& thread = threads_[id];
    Process& process = processes_[thread.process];
    try {
        if (!process.reader)
            process.reader = std::make_unique<StackReader>(id);
    } catch (const std::runtime_error&) {
        return;
    }
    thread.motion.on_sample(*registers, thread.was_running, *process.reader);
    if (sampled_processes_.size() > readers_kept_max)
        process.reader.reset();
    const Stack& place = thread.motion.place();
    thread.runs_program = thread.runs_program || is_mpi_frame(place.front()) ||
                          (thread.was_running && !is_libc_frame(place.front())) ||
                          std::ranges::count(place, process.program, &Frame::module) > 0;
    if (thread.runs_program && thread.motion.landmark() != 0)
        set_breakpoint(id, thread.process, thread.motion.landmark());
}

// A breakpoint serves once, and the next round sets it again.
bool HangProbe::on_trap(pid_t id) {
    const auto registers = tracee::registers_of(id);
    if (!registers)
        return false;
    const std::uint64_t address = registers->program_counter - processor::breakpoint_advance;
    auto code = displaced_code_.find({procfs::process_of(id), address});
    if (code == displaced_code_.end()) // a fork has its parent's breakpoints
        code = displaced_code_.find({procfs::status_of(id).parent, address});
    if (code == displaced_code_.end())
        return false;
    tracee::write(id, address, code->second);
    tracee::jump(id, address);
    if (const auto thread = threads_.find(id);
        thread != threads_.end() && thread->second.motion.landmark() == address)
        thread->second.motion.on_arrival(id, *registers);
    return true;
}

Sampling HangProbe::result() const {
    Sampling sampling = sampling_;
    for (const bool first_threads : {true, false})
        for (const auto& [id, thread] : threads_)
            if (thread.runs_program && (id == thread.process) == first_threads) {
                const Process& process = processes_.at(thread.process);
                sampling.threads.push_back({process.role, thread.process, process.program,
                                            thread.motion.activity(), thread.motion.place()});
            }
    return sampling;
}

} // namespace mpirepro
