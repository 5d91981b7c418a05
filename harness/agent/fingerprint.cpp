// Hashes of the program's own state, without the agent's.
#include "agent/fingerprint.hpp"

#include "agent/memory_map.hpp"
#include "agent/sanitizers.hpp"

#include <numeric>
#include <sys/mman.h>
#include <unwind.h>

// The linker's names for the two ends of this library.
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start[], _end[];

namespace mpirepro::agent {
namespace {

constexpr std::uintptr_t quick_stack_bytes = 2'048;

// Pages that were never touched hold zeroes, so zeroes must not count.
std::uint64_t hash_words(std::uintptr_t begin, std::uintptr_t end) {
    std::uint64_t hash = 0;
    for (std::uintptr_t address = begin; address < end; address += sizeof(std::uint64_t))
        if (const std::uint64_t word = *reinterpret_cast<const std::uint64_t*>(address); word != 0)
            hash += mix(address * 0x9e3779b97f4a7c15U, word);
    return hash;
}

// Reading the other pages would create them, and none of them has changed lately.
std::uint64_t hash_resident(std::uintptr_t begin, std::uintptr_t end) {
    const auto page_bytes = static_cast<std::uintptr_t>(getpagesize());
    std::array<unsigned char, 1024> resident{};
    std::uint64_t hash = 0;
    for (std::uintptr_t page = begin - begin % page_bytes; page < end;) {
        const std::uintptr_t batch_end = std::min(end, page + resident.size() * page_bytes);
        if (mincore(reinterpret_cast<void*>(page), batch_end - page, resident.data()) != 0)
            resident.fill(1);
        for (std::size_t index = 0; page < batch_end; ++index, page += page_bytes)
            if ((resident[index] & 1U) != 0)
                hash += hash_words(std::max(begin, page), std::min(end, page + page_bytes));
    }
    return hash;
}

struct FrameSearch {
    const void* site;
    std::optional<CallerState> found;
};

_Unwind_Reason_Code visit_frame(_Unwind_Context* context, void* data) {
    auto& search = *static_cast<FrameSearch*>(data);
    if (_Unwind_GetIP(context) != reinterpret_cast<std::uintptr_t>(search.site))
        return _URC_NO_REASON;
    // Across a call, every live value is in one of these registers or on the stack.
    CallerState state{0, _Unwind_GetCFA(context)};
    for (const int number : processor::callee_saved_registers)
        state.fingerprint = mix(state.fingerprint, _Unwind_GetGR(context, number));
    search.found = state;
    return _URC_END_OF_STACK;
}

} // namespace

std::optional<CallerState> state_of_caller(const Thread& self, const void* site) {
    FrameSearch search{site, {}};
    _Unwind_Backtrace(visit_frame, &search);
    if (search.found) {
        const std::uintptr_t top = search.found->stack_pointer;
        const auto base = reinterpret_cast<std::uintptr_t>(self.stack_base);
        search.found->fingerprint += top + hash_words(top, std::min(base, top + quick_stack_bytes));
    }
    return search.found;
}

std::uint64_t fingerprint_of_memory(const Thread& self, std::uintptr_t stack_pointer,
                                    bool (*moving)(const Thread&)) {
    const auto page_bytes = static_cast<std::uintptr_t>(getpagesize());
    const auto agent_begin = reinterpret_cast<std::uintptr_t>(__ehdr_start);
    const auto agent_end =
        reinterpret_cast<std::uintptr_t>(_end) / page_bytes * page_bytes + page_bytes;
    std::uint64_t hash = 0;
    MemoryMap map;
    while (const std::optional<MemoryMap::Entry> entry = map.next()) {
        std::uintptr_t begin = entry->begin;
        const std::uintptr_t end = entry->end;
        if (!entry->writable || entry->line.find(scheduler_memory_name) != std::string_view::npos ||
            is_shadow_memory(std::midpoint(begin, end)))
            continue;
        if (agent_begin <= begin && begin < agent_end)
            begin = agent_end;
        // A guard page lies below each stack, so a stack starts its mapping.
        if (begin <= stack_pointer && stack_pointer < end)
            begin = stack_pointer;
        for (const Thread& sibling : job->slots()) {
            const auto base = reinterpret_cast<std::uintptr_t>(sibling.stack_base);
            if (&sibling != &self && sibling.id.rank() == self.id.rank() && moving(sibling) &&
                begin <= base && base < end)
                begin = base;
        }
        hash += hash_resident(begin, end);
    }
    return hash;
}

} // namespace mpirepro::agent
