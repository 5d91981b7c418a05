// The programs of subjects/, and checks on what mpirepro says about them.
#pragma once

#include "support.hpp"

#include <algorithm>

namespace mpirepro::testing {

// A program of subjects/, as a shell word.
inline std::string subject(const std::string& name) {
    return shell_word(build_folder / "tests/subjects" / name);
}

// Searches subjects/failing.c, whose rank 1 then calls the function `way`.
inline std::string explore_failing(const std::string& way) {
    return fmt::format("mpirepro explore --json --jobs 1 -n 2 --schedules 3 -- {} {}",
                       subject("failing"), way);
}

// The line of subjects/failing.c that ends with "// at PLACE".
inline long line_at(const std::string& place) {
    const std::string source = text_of(source_folder / "harness/tests/subjects/failing.c");
    const std::size_t end = source.find("// at " + place + "\n");
    REQUIRE(end != std::string::npos);
    return 1 + std::ranges::count(source.substr(0, end), '\n');
}

// The command's JSON, once it has ended with this status.
inline Json json_from(const Sandbox& sandbox, const std::string& command, int status) {
    const CommandResult result = sandbox.run(command);
    CAPTURE(command, result);
    REQUIRE(result.status == status);
    return result.json();
}

// The text with its first `from` replaced.
inline std::string with_change(std::string text, std::string_view from, std::string_view to) {
    CAPTURE(text, from);
    REQUIRE(contains(text, from));
    return text.replace(text.find(from), from.size(), to);
}

} // namespace mpirepro::testing
