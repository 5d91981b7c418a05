// Reads the stacks of real child processes that crashed.
#include "catch.hpp"

#include "base/processor.hpp"
#include "process/stack_reader.hpp"

#include <csignal>
#include <cstdlib>
#include <random>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mpirepro;

namespace crashing {
namespace {

int* volatile nowhere = nullptr;
volatile int calls_made = 0; // counting after a call keeps it from becoming a jump
int registers_pipe = -1;

constexpr int store_line = __LINE__ + 2;
[[gnu::always_inline]] inline void store_inlined() {
    *nowhere = 1;
}

struct Holder {
    [[gnu::noinline]] static void store(int count) {
        store_inlined();
        calls_made = count;
    }
};

[[gnu::noinline]] void through_lambda() {
    const auto call = [](int count) __attribute__((noinline)) {
        Holder::store(count);
        calls_made = count;
    };
    call(calls_made);
    calls_made = 0;
}

[[gnu::noinline]] void recurse() {
    if (calls_made >= 0)
        recurse();
    calls_made = 0;
}

[[gnu::noinline]] void overflow() {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, 8U << 20U);
    setrlimit(RLIMIT_STACK, &limit);
    recurse();
    calls_made = 0;
}

[[gnu::noinline]] void give_up() {
    std::abort();
}

[[gnu::noinline]] std::uint64_t return_address() {
    calls_made = 0;
    return reinterpret_cast<std::uint64_t>(__builtin_return_address(0));
}

void send_registers(int, siginfo_t*, void* context) {
    const auto registers = processor::registers_of(*static_cast<ucontext_t*>(context));
    if (write(registers_pipe, &registers, sizeof registers) < 0)
        _exit(1);
    for (;;)
        pause();
}

// A child that stands still in its signal handler.
struct Child {
    explicit Child(void (*crash)()) {
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        id = fork();
        if (id == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            registers_pipe = ends[1];
            static std::array<char, 1U << 16U> handler_stack;
            const stack_t alternate{handler_stack.data(), 0, handler_stack.size()};
            sigaltstack(&alternate, nullptr);
            struct sigaction action{};
            action.sa_sigaction = send_registers;
            action.sa_flags = SA_SIGINFO | SA_ONSTACK;
            sigaction(SIGSEGV, &action, nullptr);
            sigaction(SIGABRT, &action, nullptr);
            crash();
            _exit(1);
        }
        REQUIRE(id > 0);
        close(ends[1]);
        const ssize_t size = read(ends[0], &registers, sizeof registers);
        close(ends[0]);
        REQUIRE(size == sizeof registers);
    }
    ~Child() {
        kill(id, SIGKILL);
        waitpid(id, nullptr, 0);
    }

    Stack stack() const {
        return StackReader(id).unwind(registers.values, registers.program_counter);
    }

    pid_t id = 0;
    processor::Registers registers{};
};

} // namespace
} // namespace crashing

extern "C" [[gnu::noinline]] void PMPI_Crash_for_test() {
    crashing::through_lambda();
    crashing::calls_made = 0;
}

TEST_CASE("a crash shows inlined calls, lambdas and local functions by their qualified names") {
    const Stack stack = crashing::Child(PMPI_Crash_for_test).stack();
    REQUIRE(stack.size() > 5);
    CHECK(stack[0].function == "crashing::store_inlined");
    CHECK(stack[0].file.ends_with("stack_reader_test.cpp"));
    CHECK(stack[0].line == crashing::store_line);
    CHECK(stack[0].module == program_invocation_short_name);
    CHECK(stack[1].function == "crashing::Holder::store");
    CHECK(stack[1].line == crashing::store_line + 5);
    CHECK(stack[2].function == "crashing::through_lambda::{lambda}::operator()");
    CHECK(stack[3].function == "crashing::through_lambda");
    CHECK(stack[4].function == "MPI_Crash_for_test");
    CHECK(stack.back().function == "_start");
}

TEST_CASE("an abort unwinds through libc to its caller") {
    const Stack stack = crashing::Child(crashing::give_up).stack();
    CHECK(stack.at(0).module == "libc.so.6");
    CHECK(without_machinery(stack).at(0).function == "crashing::give_up");
}

TEST_CASE("an overflowed stack keeps both of its ends") {
    const Stack stack = crashing::Child(crashing::overflow).stack();
    REQUIRE(stack.size() == StackReader::frames_max);
    CHECK(stack.front().function == "crashing::recurse");
    CHECK(std::ranges::count(stack, Frame{}) == 1);
    CHECK(std::ranges::count(stack, "crashing::overflow", &Frame::function) == 1);
    CHECK(stack.back().function == "_start");
}

TEST_CASE("garbage in the registers still gives the faulting frame") {
    crashing::Child child(crashing::through_lambda);
    StackReader reader(child.id);
    std::mt19937_64 random(1);
    for (int round = 0; round < 200; ++round) {
        auto values = child.registers.values;
        for (std::uint64_t& value : values)
            value = round % 2 == 0 ? random() : value + random() % 4096;
        CHECK(reader.unwind(values, child.registers.program_counter).at(0).function ==
              "crashing::store_inlined");
    }
    CHECK(reader.unwind(child.registers.values, 0).at(0) == Frame{});
}

TEST_CASE("a return address names the line of its call") {
    const auto [address, line] = std::pair(crashing::return_address(), __LINE__);
    CHECK(StackReader(getpid()).frames_of_call(address).at(0).line == line);
}

TEST_CASE("a process that has gone is an error that names it") {
    const pid_t gone = crashing::Child(crashing::give_up).id;
    CHECK_THROWS_WITH(
        StackReader(gone),
        Catch::Matchers::StartsWith("cannot read the stacks of process " + std::to_string(gone)));
}
