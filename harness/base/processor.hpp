// All that the project knows about particular processors: x86-64 and AArch64.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <linux/audit.h>
#include <sys/user.h>
#include <ucontext.h>

namespace mpirepro::processor {

struct SystemCall {
    long number;
    std::array<long, 6> arguments;
};

#if defined(__x86_64__)

inline constexpr std::uint32_t audit_architecture = AUDIT_ARCH_X86_64;
inline constexpr std::size_t register_count = 16;
inline constexpr std::array callee_saved_registers{3, 6, 12, 13, 14, 15};
// libgomp makes its futex calls with an inline instruction here, and through libc elsewhere.
inline constexpr bool libgomp_bypasses_libc = true;
inline constexpr std::size_t stack_pointer_register = 7;
inline constexpr std::size_t red_zone_bytes = 128;
// The length of the code through which a signal handler returns.
inline constexpr std::size_t signal_return_bytes = 9;
// int3, and how far the program counter has moved on when it traps.
inline constexpr std::array<std::uint8_t, 1> breakpoint{0xcc};
inline constexpr std::uint64_t breakpoint_advance = 1;

#elif defined(__aarch64__)

inline constexpr std::uint32_t audit_architecture = AUDIT_ARCH_AARCH64;
inline constexpr std::size_t register_count = 32;
inline constexpr std::array callee_saved_registers{19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
                                                   29, 72, 73, 74, 75, 76, 77, 78, 79};
inline constexpr bool libgomp_bypasses_libc = false;
inline constexpr std::size_t stack_pointer_register = 31;
inline constexpr std::size_t red_zone_bytes = 0;
// libc has no such code here, so ranks are always forked.
inline constexpr std::size_t signal_return_bytes = 0;
inline constexpr std::array<std::uint8_t, 4> breakpoint{0x00, 0x00, 0x20, 0xd4}; // brk #0
inline constexpr std::uint64_t breakpoint_advance = 0;

#else
#error "mpirepro supports x86-64 and AArch64"
#endif

struct Registers {
    std::array<std::uint64_t, register_count> values; // in DWARF order
    std::uint64_t program_counter;
};

#if defined(__x86_64__)

inline Registers registers_of(const ucontext_t& context) {
    constexpr std::array order{REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                               REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                               REG_R12, REG_R13, REG_R14, REG_R15};
    const auto* saved = context.uc_mcontext.gregs;
    Registers registers{{}, static_cast<std::uint64_t>(saved[REG_RIP])};
    std::ranges::transform(order, registers.values.begin(), [&](int name) { return saved[name]; });
    return registers;
}

inline Registers registers_of(const user_regs_struct& saved) {
    return {{saved.rax, saved.rdx, saved.rcx, saved.rbx, saved.rsi, saved.rdi, saved.rbp, saved.rsp,
             saved.r8, saved.r9, saved.r10, saved.r11, saved.r12, saved.r13, saved.r14, saved.r15},
            saved.rip};
}

inline void set_program_counter(user_regs_struct& saved, std::uint64_t address) {
    saved.rip = address;
}

// For a call that landed where there is no code: the registers inside the calling instruction.
template <typename ReadWord>
void undo_call(Registers& registers, ReadWord word_at) {
    std::uint64_t& stack_pointer = registers.values[stack_pointer_register];
    registers.program_counter = word_at(stack_pointer) - 1;
    stack_pointer += sizeof(std::uint64_t);
}

// Bit 18 of RFLAGS makes a misaligned access raise SIGBUS. The pushes skip the red zone.
inline void trap_misaligned_accesses(bool on) {
    const std::uint64_t flag = on ? 1U << 18U : 0U;
    asm volatile("lea -128(%%rsp), %%rsp; pushfq; btrq $18, (%%rsp); orq %0, (%%rsp); popfq;"
                 "lea 128(%%rsp), %%rsp"
                 :
                 : "r"(flag)
                 : "memory", "cc");
}

inline SystemCall system_call_of(const ucontext_t& context) {
    const auto* saved = context.uc_mcontext.gregs;
    return {saved[REG_RAX],
            {saved[REG_RDI], saved[REG_RSI], saved[REG_RDX], saved[REG_R10], saved[REG_R8],
             saved[REG_R9]}};
}

inline void set_system_call_result(ucontext_t& context, long result) {
    context.uc_mcontext.gregs[REG_RAX] = result;
}

inline void repeat_system_call(ucontext_t& context) {
    context.uc_mcontext.gregs[REG_RIP] -= 2;
}

#elif defined(__aarch64__)

inline Registers registers_of(const ucontext_t& context) {
    Registers registers{{}, context.uc_mcontext.pc};
    std::ranges::copy(context.uc_mcontext.regs, registers.values.begin());
    registers.values[31] = context.uc_mcontext.sp;
    return registers;
}

inline Registers registers_of(const user_regs_struct& saved) {
    Registers registers{{}, saved.pc};
    std::ranges::copy(saved.regs, registers.values.begin());
    registers.values[stack_pointer_register] = saved.sp;
    return registers;
}

inline void set_program_counter(user_regs_struct& saved, std::uint64_t address) {
    saved.pc = address;
}

template <typename ReadWord>
void undo_call(Registers& registers, ReadWord /*word_at*/) {
    registers.program_counter = registers.values[30] - 1;
}

// User code has no such switch. A misaligned atomic that crosses 16 bytes traps by itself.
inline void trap_misaligned_accesses(bool /*on*/) {}

inline SystemCall system_call_of(const ucontext_t& context) {
    SystemCall call{static_cast<long>(context.uc_mcontext.regs[8]), {}};
    std::copy_n(context.uc_mcontext.regs, call.arguments.size(), call.arguments.begin());
    return call;
}

inline void set_system_call_result(ucontext_t& context, long result) {
    context.uc_mcontext.regs[0] = static_cast<std::uint64_t>(result);
}

inline void repeat_system_call(ucontext_t& context) {
    context.uc_mcontext.pc -= 4;
}

#endif

// For a thread of this process.
inline void undo_call(Registers& registers) {
    undo_call(registers, [](std::uint64_t address) {
        return *reinterpret_cast<const std::uint64_t*>(address);
    });
}

} // namespace mpirepro::processor
