// The line that glibc prints for a failed assert, before it raises SIGABRT.
#include "report/formats.hpp"
#include "report/scan.hpp"

namespace mpirepro {

std::vector<Finding> find_glibc_assertions(std::string_view text) {
    // Mail programs and editors turn the quotes into typographic ones.
    static const std::string quote = R"((?:[`'\x91\x92]|\xE2\x80[\x98\x99]))";
    static const Pattern opening(": Assertion " + quote);
    static const Pattern expression("^(.*?)" + quote + " failed");
    std::vector<Finding> findings;
    for (const Section& section : sections(text, opening))
        if (const auto match = expression.find(section.body))
            findings.push_back({.position = section.position,
                                .failure = {.kind = FailureKind::assertion,
                                            .message = std::string(match[1]),
                                            .signal = "SIGABRT"},
                                .is_notice = true});
    return findings;
}

} // namespace mpirepro
