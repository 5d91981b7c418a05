// Keeps the story of an inspected run: its moments, and in a long run those that matter most.
#include "agent/story.hpp"

#include "agent/event_log.hpp"
#include "agent/system.hpp"

#include <cerrno>
#include <sys/uio.h>

namespace mpirepro::agent {
namespace {

// Together, all that is kept fills at most three quarters of the list.
constexpr std::size_t recent_moments_kept = moments_max / 8;
constexpr std::size_t moments_kept_for_threads = moments_max / 4;
constexpr std::size_t live_operations_kept = moments_max / 16;
constexpr std::size_t pinned_choices_max = 16;
// On each side of a choice or failure: of all threads, and of its own.
constexpr std::uint32_t surrounding_moments = 512;
constexpr std::uint32_t own_moments = 64;
// Stacks are sampled this close to the run's start and to the plan's focus_step.
constexpr std::uint64_t sampled_steps = 150;

std::uint16_t index_of_call(const char* function, const void* site) {
    Story& story = block->story;
    const auto address = reinterpret_cast<std::uintptr_t>(site);
    for (std::uint64_t probe = mix(0, address);; ++probe) {
        Story::CallEntry& entry = story.call_table[probe % story.call_table.size()];
        if (entry.index == 0 && story.calls.push(call_of(function, site)))
            entry = {reinterpret_cast<std::uintptr_t>(function),
                     static_cast<std::uint16_t>(story.calls.size - 1)};
        if (entry.index == 0 || (entry.function == reinterpret_cast<std::uintptr_t>(function) &&
                                 story.calls.items[entry.index].return_address == address))
            return entry.index;
    }
}

void forget_dull_moments() {
    auto& moments = block->story.moments;
    auto& kept_of_thread = block->story.kept_of_thread;
    kept_of_thread.fill(0);
    const std::size_t thread_share =
        std::min<std::size_t>(own_moments, moments_kept_for_threads / job->slots_used);
    std::size_t live_operations = 0;
    std::size_t first_kept = moments.size;
    for (std::size_t index = moments.size; index-- > 0;) {
        const Moment& moment = moments.items[index];
        if (kept_of_thread[moment.slot]++ < thread_share || moment.pinned ||
            index + recent_moments_kept >= moments.size ||
            (moment.type == Moment::Type::started && find_operation(moment.token) != nullptr &&
             live_operations++ < live_operations_kept))
            moments.items[--first_kept] = moment;
    }
    moments.assign(moments.view().subspan(first_kept));
}

void pin_surroundings(Thread& self, Token operation, std::span<const Token> options) {
    const std::span moments = block->story.moments.view();
    std::uint32_t own = 0;
    std::uint32_t starts = 0;
    for (std::size_t index = moments.size(); index-- > 0;) {
        Moment& moment = moments[index];
        moment.pinned |=
            (moment.thread == self.id && own++ < own_moments) ||
            index + surrounding_moments >= moments.size() ||
            (moment.type == Moment::Type::started &&
             (moment.token == operation || std::ranges::count(options, moment.token) > 0) &&
             starts++ < own_moments);
    }
    block->story.moments_to_pin = surrounding_moments;
    self.moments_to_pin = own_moments;
}

bool is_in_focus() {
    const std::uint64_t step = block->outcome.profile.steps;
    const std::uint64_t focus = block->plan.focus_step;
    return step < sampled_steps || (step + sampled_steps > focus && step < focus + sampled_steps);
}

// Through the kernel, so that neither a bad address nor a sanitizer can object.
std::size_t copy_own_memory(void* copy, const void* address, std::size_t size) {
    const iovec to{copy, size};
    const iovec from{const_cast<void*>(address), size};
    const int saved_errno = errno;
    const long copied =
        kernel_call(SYS_process_vm_readv, kernel_call(SYS_getpid), reinterpret_cast<long>(&to), 1,
                    reinterpret_cast<long>(&from), 1);
    errno = saved_errno;
    return static_cast<std::size_t>(std::max(copied, 0L));
}

[[gnu::noinline]] std::optional<std::uint16_t> sample_stack(const Thread& self) {
    auto& samples = block->story.samples;
    if (samples.full())
        return std::nullopt;
    StackSample& sample = samples.items[samples.size];
    ucontext_t context;
    getcontext(&context);
    sample.registers = processor::registers_of(context);
    const std::uint64_t top = sample.registers.values[processor::stack_pointer_register];
    sample.size = copy_own_memory(
        sample.bytes.data(), reinterpret_cast<const void*>(top),
        std::min(sample.bytes.size(), reinterpret_cast<std::uintptr_t>(self.stack_base) - top));
    return static_cast<std::uint16_t>(samples.size++);
}

std::optional<std::uint16_t> sample_if_telling(const Thread& self) {
    return is_in_focus() || self.moments_to_pin > 0 ? sample_stack(self) : std::nullopt;
}

std::uint16_t index_of_access(const Point& access) {
    return index_of_call(access.kind == PointKind::read ? "read" : "write", access.site);
}

} // namespace

void reset_story() {
    Story& story = block->story;
    story.moments.size = story.choices.size = story.samples.size = 0;
    story.calls.size = 1;
    story.call_table.fill({});
    story.calls_made = story.moments_to_pin = 0;
}

void tell(Thread& self, Moment moment) {
    Story& story = block->story;
    if (story.moments.full())
        forget_dull_moments();
    moment.pinned = story.moments_to_pin > 0 || self.moments_to_pin > 0;
    story.moments_to_pin -= story.moments_to_pin > 0 ? 1 : 0;
    self.moments_to_pin -= self.moments_to_pin > 0 ? 1 : 0;
    moment.slot = job->slot_of(self);
    moment.thread = self.id;
    moment.call_number = self.calls_told;
    if (moment.call == 0)
        moment.call = self.call_told;
    if (const LiveOperation* operation = find_operation(moment.token))
        moment.object = operation->ordinal;
    if (moment.type == Moment::Type::matched || moment.type == Moment::Type::probed)
        if (const LiveOperation* send = find_operation(moment.other))
            moment.value = send->ordinal;
    story.moments.push(moment);
}

void tell_call(Thread& self, std::uint64_t object) {
    ++block->story.calls_made;
    ++self.calls_told;
    self.call_told = index_of_call(self.function, self.call_site);
    tell(self, {.type = Moment::Type::called, .sample = sample_if_telling(self), .object = object});
}

void tell_access(Thread& self, const Point& access, const void* address, std::size_t size) {
    Moment moment{.type = access.kind == PointKind::read ? Moment::Type::read : Moment::Type::wrote,
                  .call = index_of_access(access),
                  .sample = sample_if_telling(self),
                  .object = access.location};
    // Both supported processors are little-endian.
    if (std::uint64_t bits = 0; (is_in_focus() || block->story.moments_to_pin > 0) &&
                                size <= sizeof bits &&
                                copy_own_memory(&bits, address, size) == size) {
        const std::size_t unused_bits = 8 * (sizeof bits - size);
        moment.value = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
    }
    tell(self, moment);
}

void tell_choice(Thread& self, const StoryChoice& choice, Token operation,
                 std::span<const Token> options) {
    auto& choices = block->story.choices;
    const bool is_watched = std::ranges::count(block->watched.view(), choice.decision.place) > 0;
    if ((!choice.departs && !is_watched) || !choices.push(choice))
        return;
    Moment moment{.type = Moment::Type::chose,
                  .token = operation,
                  .other = static_cast<std::uint32_t>(choices.size - 1)};
    if (choices.size <= pinned_choices_max || is_watched) {
        pin_surroundings(self, operation, options);
        // The server chooses for a rank that has exited.
        if (&self == this_thread)
            moment.sample = sample_stack(self);
    }
    if (choice.decision.place.kind == DecisionKind::next_thread) {
        const bool at_access =
            self.next.kind == PointKind::read || self.next.kind == PointKind::write;
        moment.call =
            at_access ? index_of_access(self.next) : index_of_call(self.function, self.call_site);
        moment.object = at_access ? self.next.location : 0;
    }
    tell(self, moment);
    for (const Token option : options.first(std::min<std::size_t>(options.size(), own_moments)))
        tell(self, {.type = Moment::Type::offered, .token = option});
}

void tell_failure(ThreadId thread) {
    for (Thread& failed : job->slots())
        if (failed.id == thread && failed.state != ThreadState::vacant) {
            if (block->failures.size <= 2)
                pin_surroundings(failed, minimpi::control::no_token, {});
            tell(failed, {.type = Moment::Type::failed,
                          .other = static_cast<std::uint32_t>(block->failures.size - 1)});
        }
}

} // namespace mpirepro::agent
