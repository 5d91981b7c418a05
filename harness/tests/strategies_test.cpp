// The choice of strategies, and what the pausing one must be able to do.
#include "strategy/pauses.hpp"
#include "subjects.hpp"

namespace mpirepro::testing {
namespace {

// Two threads take 40 steps each. Returns which of them took each step.
std::string order_of_two_threads(std::uint64_t seed) {
    constexpr std::uint16_t steps = 40;
    const Recipe recipe{.kind = StrategyKind::pauses, .seed = seed};
    strategy::Pauses pauses({recipe, 2, {}});
    std::array<strategy::Candidate, 2> threads{
        {{.id = ThreadId::of(0, 0), .slot = 0}, {.id = ThreadId::of(1, 0), .slot = 1}}};
    std::string order;
    while (threads[0].site < steps && threads[1].site < steps) {
        const std::size_t index = pauses.pick_thread({}, threads);
        ++threads.at(index).site;
        order += "ab"[index];
    }
    return order;
}

TEST_CASE("pauses give both close interleavings and long ones, and repeat with the seed") {
    int close = 0;
    int held_in_window = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const std::string order = order_of_two_threads(seed);
        REQUIRE(order == order_of_two_threads(seed));
        close += contains(order, "ababa") ? 1 : 0;
        held_in_window += contains(order, "a" + std::string(25, 'b')) ? 1 : 0;
    }
    CHECK(close >= 20);
    CHECK(held_in_window >= 20);
}

TEST_CASE("a search uses only the strategies that it is given") {
    const Sandbox sandbox;
    const auto explore_with = [&](const std::string& name, int status) {
        return json_from(sandbox,
                         fmt::format("mpirepro explore --json -j 1 -n 1 --schedules 100 "
                                     "--strategy {} -- {}",
                                     name, sample("counter_race")),
                         status);
    };
    // This one never leaves the default order of threads.
    CHECK(explore_with("random-options", 0).at("verdict") == "pass");
    CHECK(explore_with("pauses", 1).at("verdict") == "fail");
    CHECK(contains(explore_with("luck", 2).dump(), "there is no strategy luck. There are: "));
}

} // namespace
} // namespace mpirepro::testing
