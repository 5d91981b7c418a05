// What libstdc++ and libc++ print before they abort on an exception that nothing caught.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_uncaught_exceptions(std::string_view text) {
    static const Pattern opening(
        R"(terminate called (?:after throwing an instance of '([^' ]+(?: [^' ]+){0,8})'|without an active exception)|)"
        R"(terminating (?:with|due to) uncaught exception of type (\w+(?:::\w+)*))");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, opening)) {
        const std::string type(heading[heading[1].empty() ? 2 : 1]);
        findings.push_back({position,
                            {.kind = FailureKind::signal,
                             .message = type.empty() ? "std::terminate" : "uncaught " + type,
                             .signal = "SIGABRT"},
                            FindingRole::notice});
    }
    return findings;
}

} // namespace mpirepro
