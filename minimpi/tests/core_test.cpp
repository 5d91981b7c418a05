// The building blocks of the runtime: stack, free list, components and ring.
#include "catch.hpp"
#include "core/component.hpp"
#include "core/free_list.hpp"
#include "transport/ring.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <mpi.h>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <vector>

using namespace minimpi;

TEST_CASE("a LIFO returns the newest item first, then nothing") {
    Lifo lifo;
    Lifo::Item older, newer;
    lifo.push(&older);
    lifo.push(&newer);
    CHECK(lifo.pop() == &newer);
    CHECK(lifo.pop() == &older);
    CHECK(lifo.pop() == nullptr);
}

TEST_CASE("threads that share a LIFO neither lose nor duplicate an item") {
    Lifo lifo;
    std::array<Lifo::Item, 8> items;
    for (Lifo::Item& item : items)
        lifo.push(&item);
    std::array<std::thread, items.size() / 2> threads;
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            for (int round = 0; round < 50'000; ++round)
                for (Lifo::Item* item : {lifo.pop(), lifo.pop()})
                    lifo.push(item);
        });
    for (std::thread& thread : threads)
        thread.join();
    std::set<Lifo::Item*> popped;
    for (std::size_t i = 0; i <= items.size(); ++i)
        popped.insert(lifo.pop());
    CHECK(popped.size() == items.size() + 1);
    CHECK(popped.contains(nullptr));
}

TEST_CASE("a free list refuses a bad alignment, grows, aligns and reuses") {
    FreeList list;
    CHECK(list.init(40, 0, 3) == MPI_ERR_ARG);
    CHECK(list.init(40, 48, 3) == MPI_ERR_ARG);
    REQUIRE(list.init(40, 256, 3) == MPI_SUCCESS);
    std::set<void*> blocks;
    for (int i = 0; i < 10; ++i)
        blocks.insert(list.take());
    CHECK(blocks.size() == 10);
    for (void* block : blocks)
        CHECK(reinterpret_cast<std::uintptr_t>(block) % 256 == 0);
    list.give_back(*blocks.begin());
    CHECK(list.take() == *blocks.begin());
    list.close();
}

namespace {

std::string component_log;

template <char name, int result>
Component logging_component(const char* framework) {
    return {framework, "test", [] { return component_log += {'+', name}, result; },
            [] { component_log += {'-', name}; }, nullptr};
}

} // namespace

TEST_CASE("a failed open closes that component and all before it, in reverse") {
    const Component a = logging_component<'a', MPI_SUCCESS>("first");
    const Component b = logging_component<'b', MPI_SUCCESS>("second");
    const Component c = logging_component<'c', MPI_ERR_ARG>("second");
    const Component d = logging_component<'d', MPI_SUCCESS>("third");
    CHECK(open_frameworks(std::array{&a, &b, &c, &d}) == MPI_ERR_ARG);
    CHECK(component_log == "+a+b+c-c-b-a");
}

TEST_CASE("a ring keeps records in order, and a writer without room always gets a report") {
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };
    const std::uint32_t capacity = GENERATE(2U << 10, 1U << 20);
    std::vector<Line> lines(capacity / sizeof(Line));
    std::atomic<std::uint64_t> consumed = 0;
    const transport::RingMemory memory{reinterpret_cast<std::byte*>(lines.data()), &consumed,
                                       capacity};
    transport::RingWriter writer(memory);
    transport::RingReader reader(memory);
    std::mt19937 random(1);
    std::uint32_t written = 0, read = 0;
    for (int round = 0; round < (capacity == 2U << 10 ? 500 : 120); ++round) {
        const std::uint32_t written_before = written;
        for (;;) {
            const std::uint32_t length_max = round % 3 == 0 ? 70 : writer.record_bytes_max();
            const std::uint32_t length = random() % (length_max + 1);
            std::byte* record = writer.reserve(length);
            if (!record)
                break;
            std::fill_n(record, length, static_cast<std::byte>(++written));
            writer.publish(length, written, 1 + random() % 8);
        }
        writer.end_burst(written - written_before);
        bool reported = false;
        while (!reported || (round % 2 == 1 && read < written)) {
            const auto record = reader.peek();
            REQUIRE(record.label == ++read);
            REQUIRE(std::count(record.data, record.data + record.bytes,
                               static_cast<std::byte>(read)) == record.bytes);
            reported |= reader.pop(record);
        }
        REQUIRE((reader.peek().data == nullptr) == (read == written));
    }
}

TEST_CASE("old bytes in a ring never pass for a record") {
    constexpr std::size_t line = 64, lines = 32, word = 8;
    struct Ring {
        alignas(line) std::array<std::byte, line * lines> bytes{};
        std::atomic<std::uint64_t> consumed = 0;
        transport::RingWriter writer{{bytes.data(), &consumed, line* lines}};
        transport::RingReader reader{{bytes.data(), &consumed, line* lines}};

        // The record fills whole lines, and has the bytes that `model` has in the same place.
        void pass(std::uint32_t record_lines, const Ring& model) {
            const std::uint32_t length = record_lines * line - word;
            std::byte* record = writer.reserve(length);
            std::memmove(record, model.bytes.data() + (record - bytes.data()), length);
            writer.publish(length, 1, 1);
            reader.pop(reader.peek());
            REQUIRE(reader.peek().data == nullptr);
        }
    };
    Ring second_lap, ring;
    for (std::size_t i = 0; i < 2 * lines; ++i)
        second_lap.pass(1, second_lap);
    for (std::size_t i = 0; i < lines / 4; ++i)
        ring.pass(4, second_lap);
    for (std::size_t i = 0; i < lines / 3; ++i)
        ring.pass(3, second_lap);
}

TEST_CASE("a free list hands out each block once, across its batches") {
    FreeList list;
    REQUIRE(list.init(8, 16, 7) == MPI_SUCCESS);
    std::set<void*> first_round, second_round;
    for (int i = 0; i < 994; ++i)
        first_round.insert(list.take());
    for (void* block : first_round)
        list.give_back(block);
    for (int i = 0; i < 994; ++i)
        second_round.insert(list.take());
    CHECK(first_round.size() == 994);
    CHECK(second_round == first_round);
    list.close();
}
