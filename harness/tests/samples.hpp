// The programs of fixtures/programs/, as their first lines describe them.
#pragma once

#include "support.hpp"

#include <algorithm>
#include <re2/re2.h>

namespace mpirepro::testing {

struct Sample {
    std::string name;
    int ranks = 0;
    std::string fault;  // empty for a correct program
    std::string misuse; // a check that ends the run before the fault shows, unless it is allowed
};

inline std::vector<Sample> list_samples(bool faulty) {
    std::vector<Sample> samples;
    for (const auto& file :
         std::filesystem::directory_iterator(source_folder / "fixtures/programs")) {
        Sample found{.name = file.path().stem()};
        REQUIRE(RE2::PartialMatch(text_of(file), R"(^// ranks: (\d+)(?:; fault: ([a-z-]+))?)",
                                  &found.ranks, &found.fault));
        RE2::PartialMatch(text_of(file), R"(\n// misuse: ([a-z-]+))", &found.misuse);
        if (found.fault.empty() != faulty)
            samples.push_back(found);
    }
    REQUIRE(!samples.empty());
    std::ranges::sort(samples, {}, &Sample::name);
    return samples;
}

} // namespace mpirepro::testing
