// Reads the stacks and source lines of a run whose ranks are being kept.
#include "process/inspection.hpp"

#include "process/stack_reader.hpp"

#include <fmt/core.h>

namespace mpirepro {
namespace {

Stack stack_of(StackReader& reader, const agent::ThreadView& thread) {
    Stack stack = reader.unwind(thread.registers.values, thread.registers.program_counter);
    if (thread.jumped_wild)
        stack.insert(stack.begin(), Frame{.module = fmt::format("{:#x}", thread.wild_address)});
    return stack;
}

// When a call waits for ever or reports an error, its inner workings are not part of the failure.
Stack stack_of_failure(const Signature& failure, const ThreadReport& thread) {
    const bool blames_call = failure.kind == FailureKind::mpi_error ||
                             failure.kind == FailureKind::exit ||
                             failure.cause == HangCause::deadlock;
    const auto call =
        std::ranges::find(thread.stack, thread.call.function.view(), &Frame::function);
    return blames_call && call != thread.stack.end() ? Stack(call, thread.stack.end())
                                                     : thread.stack;
}

// All ranks are forks of one process, so any of them can name an address.
void name_callers(StackReader& reader, RunResult& result) {
    const auto name = [&](const agent::Call& call) {
        if (call.return_address == 0 || result.inspection.callers.contains(call.return_address))
            return;
        const Stack frames = reader.frames_of_call(call.return_address);
        if (!frames.empty())
            result.inspection.callers[call.return_address] = caller_among(frames);
    };
    for (const ThreadReport& thread : result.inspection.threads)
        name(thread.call);
    for (const agent::Event& event : result.events) {
        name(event.call);
        name(event.operation.call);
    }
    for (const agent::Call& call : result.inspection.story.calls)
        name(call);
}

Story story_of(const agent::Story& story) {
    const auto copy = [](const auto& list) {
        return std::vector(list.view().begin(), list.view().end());
    };
    return {story.calls_made, copy(story.moments), copy(story.calls), copy(story.choices)};
}

void read_stacks(const agent::RunBlock& block, RunResult& result) {
    std::optional<StackReader> reader;
    pid_t process_read = 0;
    for (ThreadReport& thread : result.inspection.threads) {
        const auto views = block.threads.view();
        const auto view = std::ranges::find_if(views, [&](const agent::ThreadView& other) {
            return other.alive && other.id == thread.id;
        });
        const pid_t process = block.processes[static_cast<std::size_t>(thread.id.rank())];
        if (!view->has_registers || process == 0)
            continue;
        if (std::exchange(process_read, process) != process &&
            !(reader && reader->move_to(process)))
            reader.emplace(process);
        thread.stack = stack_of(*reader, *view);
    }
    if (!reader)
        reader.emplace(block.server_process);
    name_callers(*reader, result);
    for (const agent::StackSample& sample : block.story.samples.view())
        result.inspection.story.samples.push_back(
            reader->unwind_copy(sample.registers.values, sample.registers.program_counter,
                                std::span(sample.bytes).first(sample.size)));
    for (std::size_t index = 0; index < std::min(block.failures.size, result.failures.size());
         ++index)
        if (const std::uint64_t call = block.failures.items[index].exit_call; call != 0)
            result.failures[index].signature.stack = reader->frames_of_call(call);
}

} // namespace

Frame caller_among(const Stack& frames) {
    // An inlined std::mutex::lock says less than the line that called it.
    const auto own = std::ranges::find_if(frames, [](const Frame& frame) {
        return !frame.function.starts_with("std::") && !frame.function.starts_with("__");
    });
    return own != frames.end() ? *own : frames.empty() ? Frame{} : frames.front();
}

void inspect(const agent::RunBlock& block, RunResult& result) {
    std::vector<ThreadReport>& threads = result.inspection.threads;
    for (const agent::ThreadView& view : block.threads.view())
        if (view.alive)
            threads.push_back({view.id, view.call, {}});
    std::ranges::sort(threads, {}, &ThreadReport::id);
    result.inspection.story = story_of(block.story);
    try {
        read_stacks(block, result);
    } catch (const std::runtime_error& error) {
        result.inspection.stacks_missing = error.what();
    }
    for (RunFailure& failure : result.failures)
        for (const ThreadReport& thread : threads) {
            if (thread.id == failure.thread)
                failure.signature.stack = stack_of_failure(failure.signature, thread);
            else if (thread.id.rank() == failure.thread.rank())
                failure.signature.other_threads.push_back(thread.stack);
        }
}

} // namespace mpirepro
