// Whether one thread gets anywhere.
#include "watch/thread_motion.hpp"

#include "watch/mpi_code.hpp"
#include "watch/procfs.hpp"

#include <re2/re2.h>

namespace mpirepro {
namespace {

// A loop around MPI_Test is best judged at that call, so the first samples wait to find it there.
constexpr int samples_to_find_mpi = 3;
constexpr std::uint64_t region_bytes_max = std::uint64_t{8} << 20U;

bool waits_for_a_time(const Frame& frame) {
    static const RE2 names("sleep|select|poll|timed|clock");
    return RE2::PartialMatch(frame.function, names);
}

} // namespace

std::string_view name_of(ThreadActivity activity) {
    constexpr std::array names{"waiting", "spinning", "asleep", "moving", "unseen"};
    return names.at(static_cast<std::size_t>(activity));
}

void ThreadMotion::choose_landmark(const std::vector<std::uint64_t>& addresses,
                                   StackReader& reader) {
    Stack calls; // one frame for each address: the function that the others were inlined into
    for (const std::uint64_t address : addresses)
        calls.push_back(reader.frames_of_call(address + 1).back());
    const std::size_t callee = calls.size() - from_outermost_call(calls).size();
    const Frame& frame = calls[callee];
    if (!is_mpi_frame(frame) && samples_ < samples_to_find_mpi)
        return;
    call_ = is_mpi_frame(frame)       ? (is_mpi_poll(frame) ? Call::mpi_poll : Call::mpi)
            : !is_libc_frame(frame)   ? Call::none
            : waits_for_a_time(frame) ? Call::timed_libc
                                      : Call::libc;
    if (call_ == Call::none)
        landmark_ = addresses.front();
    else if (callee + 1 < addresses.size() && addresses[callee + 1] != 0)
        landmark_ = addresses[callee + 1] + 1;
}

void ThreadMotion::merge_place(const Stack& stack) {
    const auto is_in_mpi = [](const Stack& frames) {
        return !frames.empty() && is_mpi_frame(frames.front());
    };
    if (is_in_mpi(place_))
        return;
    if (place_.empty() || is_in_mpi(stack)) {
        place_ = stack;
        return;
    }
    const auto shared = std::ranges::mismatch(place_.rbegin(), place_.rend(), stack.rbegin(),
                                              stack.rend(), {}, &Frame::function, &Frame::function)
                            .in1;
    if (shared != place_.rbegin())
        place_.erase(place_.begin(), shared.base());
}

void ThreadMotion::on_sample(const processor::Registers& registers, bool was_running,
                             StackReader& reader) {
    ++samples_;
    running_samples_ += was_running ? 1 : 0;
    merge_place(from_outermost_call(reader.unwind(registers.values, registers.program_counter)));
    if (landmark_ == 0)
        choose_landmark(reader.code_addresses(registers.values, registers.program_counter), reader);
}

// The program's variables. After a poll, the scratch registers hold MPI's own counts. The heap
// has those too, so it counts only after libc, which may have wiped the registers that would tell.
std::size_t ThreadMotion::hash_of_state(pid_t thread, const processor::Registers& registers) const {
    const bool after_poll = call_ == Call::mpi_poll;
    const bool after_libc = call_ == Call::libc || call_ == Call::timed_libc;
    std::size_t hash = 0;
    const auto add = [&]<typename Value>(const Value& value) {
        hash = hash * 31 + std::hash<Value>{}(value);
    };
    const auto add_region = [&](std::uint64_t start, std::uint64_t end) {
        add(tracee::read(thread, start, std::min(end - start, region_bytes_max)));
    };
    for (std::size_t index = 0; index < registers.values.size(); ++index)
        if (!after_poll || std::ranges::count(processor::callee_saved_registers, index) > 0)
            add(registers.values[index]);
    if (!after_poll)
        add(tracee::floating_point_registers_of(thread));

    const std::uint64_t stack_top = registers.values[processor::stack_pointer_register] -
                                    (call_ == Call::none ? processor::red_zone_bytes : 0);
    const std::string executable = procfs::executable_of(thread);
    std::uint64_t end_of_data = 0;
    for (const procfs::Mapping& mapping : procfs::mappings_of(thread)) {
        const bool is_data = mapping.is_private_data && mapping.file == executable;
        const bool is_zeroed_data = mapping.start == end_of_data && mapping.file.empty();
        if (mapping.start <= stack_top && stack_top < mapping.end)
            add_region(stack_top, mapping.end);
        else if (is_data || is_zeroed_data || (after_libc && mapping.file == "[heap]"))
            add_region(mapping.start, mapping.end);
        if (is_data)
            end_of_data = mapping.end;
    }
    return hash;
}

void ThreadMotion::on_arrival(pid_t thread, const processor::Registers& registers) {
    const std::size_t state = call_ == Call::mpi ? 0 : hash_of_state(thread, registers);
    if (call_ == Call::mpi || (arrivals_ > 0 && state != state_at_arrival_))
        has_advanced_ = true;
    state_at_arrival_ = state;
    sample_of_last_arrival_ = samples_;
    ++arrivals_;
}

ThreadActivity ThreadMotion::activity() const {
    if (has_advanced_)
        return ThreadActivity::moving;
    if (landmark_ == 0)
        return ThreadActivity::unseen;
    if (arrivals_ >= 2 && sample_of_last_arrival_ > samples_ / 2)
        return ThreadActivity::spinning;
    if (call_ == Call::timed_libc)
        return ThreadActivity::asleep;
    if (arrivals_ > 0 || call_ == Call::none ||
        (call_ == Call::libc && running_samples_ > samples_ / 2))
        return ThreadActivity::moving;
    return ThreadActivity::waiting;
}

} // namespace mpirepro
