// Unwinds with libdw from given registers and /proc, so that it needs no ptrace call.
#include "process/stack_reader.hpp"

#include "base/descriptor.hpp"
#include "base/processor.hpp"
#include "process/debug_info.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <stdexcept>
#include <sys/mman.h>
#include <unistd.h>

namespace mpirepro {
namespace {

// An 8 MiB stack holds half as many. Only a damaged stack that leads in a circle gets this far.
constexpr std::size_t unwound_frames_max = std::size_t{1} << 20U;

[[noreturn]] void refuse_process(pid_t process, std::string_view cause) {
    throw std::runtime_error(
        fmt::format("cannot read the stacks of process {}: {}", process, cause));
}

// libdw crashes where an allocation fails, so it gets no work without room.
void require_room_for_unwinding(pid_t process) {
    constexpr std::size_t room_bytes = std::size_t{64} << 20U;
    void* room =
        mmap(nullptr, room_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED)
        refuse_process(process, "mpirepro has too little memory. Raise the limit (ulimit -v)");
    munmap(room, room_bytes);
}

class ProcessMemory {
public:
    explicit ProcessMemory(pid_t process)
        : file_(open(fmt::format("/proc/{}/mem", process).c_str(), O_RDONLY | O_CLOEXEC)) {
        if (file_.get() < 0)
            refuse_process(process, fmt::format("/proc/{}/mem: {}", process, std::strerror(errno)));
        require_room_for_unwinding(process);
    }

    // Unwinding climbs the stack, so a cache of one page is enough.
    bool read(Dwarf_Addr address, Dwarf_Word& word) {
        const Dwarf_Addr offset = address % page_.size();
        if (offset + sizeof word > page_.size())
            return read_exactly(address, &word, sizeof word);
        if (page_address_ != address - offset) {
            forget();
            if (!read_exactly(address - offset, page_.data(), page_.size()))
                return false;
            page_address_ = address - offset;
        }
        std::memcpy(&word, &page_[offset], sizeof word);
        return true;
    }

    void forget() { page_address_.reset(); }

private:
    bool read_exactly(Dwarf_Addr address, void* bytes, std::size_t size) const {
        return pread(file_.get(), bytes, size, static_cast<off_t>(address)) ==
               static_cast<ssize_t>(size);
    }

    Descriptor file_;
    std::optional<Dwarf_Addr> page_address_;
    std::array<char, 4096> page_{};
};

// The lines of /proc/PID/maps that map code.
std::string code_mappings_of(pid_t process) {
    std::ifstream maps(fmt::format("/proc/{}/maps", process));
    std::string mappings;
    for (std::string line; std::getline(maps, line);)
        if (line.find(" r-xp ") != std::string::npos)
            mappings += line;
    return mappings;
}

struct StoppedThread {
    ProcessMemory memory;
    std::span<const std::uint64_t> registers;
    std::uint64_t program_counter = 0;
    std::optional<std::span<const char>> copied_stack; // in place of the memory

    bool read(Dwarf_Addr address, Dwarf_Word& word) {
        if (!copied_stack)
            return memory.read(address, word);
        const Dwarf_Addr offset = address - registers[processor::stack_pointer_register];
        if (offset >= copied_stack->size() || copied_stack->size() - offset < sizeof word)
            return false;
        std::memcpy(&word, &(*copied_stack)[offset], sizeof word);
        return true;
    }
};

// Separate debug files are slow to load, and libdw's own search may ask a server for them.
int find_no_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*,
                       GElf_Word, char**) {
    errno = 0; // otherwise libdw sees an error, and ignores the module's own symbols
    return -1;
}

constexpr Dwfl_Callbacks module_callbacks{.find_elf = dwfl_linux_proc_find_elf,
                                          .find_debuginfo = find_no_debug_file};

constexpr Dwfl_Thread_Callbacks thread_callbacks{
    .next_thread = [](Dwfl*, void*, void**) -> pid_t { return 0; },
    .get_thread =
        [](Dwfl*, pid_t, void* stopped, void** thread_argument) {
            *thread_argument = stopped;
            return true;
        },
    .memory_read =
        [](Dwfl*, Dwarf_Addr address, Dwarf_Word* word, void* stopped) {
            return static_cast<StoppedThread*>(stopped)->read(address, *word);
        },
    .set_initial_registers =
        [](Dwfl_Thread* thread, void* argument) {
            const auto& stopped = *static_cast<StoppedThread*>(argument);
            dwfl_thread_state_register_pc(thread, stopped.program_counter);
            return dwfl_thread_state_registers(thread, 0,
                                               static_cast<unsigned>(stopped.registers.size()),
                                               stopped.registers.data());
        }};

int note_frame_address(Dwfl_Frame* frame, void* argument) {
    auto& addresses = *static_cast<std::vector<Dwarf_Addr>*>(argument);
    Dwarf_Addr address = 0;
    bool is_exact = false;
    if (!dwfl_frame_pc(frame, &address, &is_exact))
        return DWARF_CB_ABORT;
    // A return address may already belong to the next line or function.
    addresses.push_back(is_exact ? address : address - 1);
    return addresses.size() < unwound_frames_max ? DWARF_CB_OK : DWARF_CB_ABORT;
}

// Leaves `size` elements: both ends, and an empty one between them.
template <class Element>
void cut_out_middle(std::vector<Element>& elements, std::ptrdiff_t size) {
    if (std::ssize(elements) <= size)
        return;
    const std::ptrdiff_t outermost = size / 4;
    const auto gap = elements.begin() + (size - outermost - 1);
    *gap = {};
    elements.erase(gap + 1, elements.end() - outermost);
}

} // namespace

struct StackReader::State {
    explicit State(pid_t id) : process(id), thread{ProcessMemory(id)} {}

    pid_t process;
    StoppedThread thread;
    std::string code_mappings = code_mappings_of(process);
    std::unique_ptr<Dwfl, decltype(&dwfl_end)> modules{dwfl_begin(&module_callbacks), &dwfl_end};
    DebugInfo debug_info;
};

StackReader::StackReader(pid_t process) : state_(std::make_unique<State>(process)) {
    Dwfl* modules = state_->modules.get();
    const int error = dwfl_linux_proc_report(modules, process);
    if (error > 0)
        refuse_process(process, std::strerror(error));
    if (error < 0 || dwfl_report_end(modules, nullptr, nullptr) != 0 ||
        !dwfl_attach_state(modules, nullptr, process, &thread_callbacks, &state_->thread))
        refuse_process(process, dwfl_errmsg(-1));
}

StackReader::~StackReader() = default;

bool StackReader::move_to(pid_t process) {
    if (code_mappings_of(process) != state_->code_mappings)
        return false;
    state_->thread.memory = ProcessMemory(process);
    return true;
}

std::vector<std::uint64_t> StackReader::code_addresses(std::span<const std::uint64_t> registers,
                                                       std::uint64_t program_counter) {
    state_->thread.memory.forget();
    state_->thread.registers = registers;
    state_->thread.program_counter = program_counter;
    std::vector<Dwarf_Addr> addresses;
    // libdw reports an error at the end of many sound stacks. The frames up to there are right.
    dwfl_getthread_frames(state_->modules.get(), state_->process, note_frame_address, &addresses);
    if (addresses.empty())
        addresses.push_back(program_counter);
    cut_out_middle(addresses, frames_max);
    return addresses;
}

Stack StackReader::unwind(std::span<const std::uint64_t> registers, std::uint64_t program_counter) {
    Stack stack;
    for (const Dwarf_Addr address : code_addresses(registers, program_counter)) {
        const Stack& frames = state_->debug_info.frames_at(state_->modules.get(), address);
        stack.insert(stack.end(), frames.begin(), frames.end());
    }
    cut_out_middle(stack, frames_max);
    return stack;
}

Stack StackReader::unwind_copy(std::span<const std::uint64_t> registers,
                               std::uint64_t program_counter, std::span<const char> stack) {
    state_->thread.copied_stack = stack;
    Stack frames = unwind(registers, program_counter);
    state_->thread.copied_stack.reset();
    return frames;
}

std::uint64_t StackReader::address_of(std::string_view library_prefix, std::string_view symbol) {
    struct Search {
        std::string_view library_prefix;
        std::string_view symbol;
        GElf_Addr address = 0;
    } wanted{library_prefix, symbol};
    const auto look_in = [](Dwfl_Module* module, void**, const char* path, Dwarf_Addr,
                            void* argument) -> int {
        auto& search = *static_cast<Search*>(argument);
        const std::string_view file = path;
        if (!file.substr(file.rfind('/') + 1).starts_with(search.library_prefix))
            return DWARF_CB_OK;
        for (int index = dwfl_module_getsymtab(module) - 1; index > 0; --index) {
            GElf_Sym entry;
            GElf_Addr address = 0;
            const char* name =
                dwfl_module_getsym_info(module, index, &entry, &address, nullptr, nullptr, nullptr);
            if (name != nullptr && name == search.symbol)
                search.address = address;
        }
        return DWARF_CB_ABORT;
    };
    dwfl_getmodules(state_->modules.get(), look_in, &wanted, 0);
    return wanted.address;
}

Stack StackReader::frames_of_call(std::uint64_t return_address) {
    return state_->debug_info.frames_at(state_->modules.get(), return_address - 1);
}

} // namespace mpirepro
