// The line that a C library prints for a failed assert, before it raises SIGABRT.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

ReportFinding assertion_notice(const Section& line, std::string_view expression) {
    return {
        line.position,
        {.kind = FailureKind::assertion, .message = std::string(expression), .signal = "SIGABRT"},
        FindingRole::notice};
}

} // namespace

Findings find_assertions(std::string_view text) {
    // Mail programs and editors turn the quotes into typographic ones.
    static const std::string quote = R"((?:[`'\x91\x92]|\xE2\x80[\x98\x99]))";
    static const Pattern opening(R"(:\d* Assertion )" + quote);
    static const Pattern expression("^(.*?)" + quote + " failed");
    Findings findings;
    for (const Section& section : sections(text, opening))
        if (const auto match = expression.find(section.body.substr(0, message_bytes_max)))
            findings.push_back(assertion_notice(section, match[1]));
    // The C libraries of macOS and the BSDs, of musl, and of Windows.
    static const Pattern other_opening("Assertion failed: ");
    static const Pattern other_expression(
        R"(^(?:\((.*?)\), function |(.*?)(?: \(\S+: \S+: \d+\)|, file \S+ line \d)))");
    for (const Section& section : sections(text, other_opening))
        if (const auto match = other_expression.find(section.body.substr(0, message_bytes_max)))
            findings.push_back(assertion_notice(section, match[match[1].empty() ? 2 : 1]));
    return findings;
}

} // namespace mpirepro
