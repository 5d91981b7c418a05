// The reports of AddressSanitizer, ThreadSanitizer and their kin.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

// "[0x4f2a in] name [file:line[:column]] [(module+0x2a)]", of which any part may be missing.
Frame sanitizer_frame(std::string_view text) {
    static const Pattern address(R"(0x[[:xdigit:]]+ (?:in )?)");
    static const Pattern place(
        R"((?:^| )(?:(<null>|(?:\S*/ )*[^ (]*[./][^ :()]*)(?::(\d+))?(?::\d+)?(?: |$)|)"
        R"(\(([^ ()]*?)(?::\w+)?\+0x|\(<unknown))");
    static const Pattern module(R"(^\(([^ ()]*?)(?::\w+)?\+0x)");
    text.remove_prefix(address.prefix_length(text));
    const auto where = place.find(text);
    if (!where)
        return printed_frame(text.substr(0, text.find_first_of(" (")), {});
    const std::string_view rest(where[0].data() + where[0].size(), text.data() + text.size());
    return printed_frame(up_to(text, where[0]), where[3].empty() ? module.find(rest)[1] : where[3],
                         where[1], where[2]);
}

} // namespace

Findings find_sanitizer_reports(std::string_view text) {
    static const Pattern opening(
        R"((?:ERROR|WARNING): (\w+Sanitizer): |\S:\d+:\d+: runtime error: )");
    static const Pattern row(R"(#(\d+) )");
    static const Pattern message_end(
        R"( (?:on (?:unknown |address)|on 0x|at pc|in thread|\(pid=|#0 |SUMMARY|Direct|Indirect)|)"
        R"(:? \(?0x|: | \S+:\d)");
    static const Pattern address(
        R"((?:address(?: which was not \S+)?|of size \d+ at| on) 0x([[:xdigit:]]+))");
    constexpr std::size_t line_bytes_max = 120;
    Findings findings;
    for (const auto& [section, rows] : numbered_traces(text, opening, row)) {
        const auto& [position, heading, body] = section;
        const std::string_view tool =
            heading[1].empty() ? "UndefinedBehaviorSanitizer" : heading[1];
        const std::string_view fault = text_before(body, message_end, line_bytes_max);
        const bool is_leak = tool == "LeakSanitizer";
        if (is_leak && !fault.starts_with("detected"))
            continue;
        Signature failure{
            .kind = FailureKind::sanitizer,
            .message = std::string(tool).append(": ").append(fault),
            .address = hexadecimal(address.find(text_before(body, row, message_bytes_max))[1])};
        if (fault == "SEGV" || fault == "BUS" || fault == "FPE" || fault == "ILL" ||
            fault == "ABRT")
            failure.signal = signal_called(fault);
        for (const Section& line : rows)
            failure.stack.push_back(sanitizer_frame(line.body));
        // Any process that ends early leaks.
        findings.push_back(
            {position, std::move(failure), is_leak ? FindingRole::aftermath : FindingRole::report});
    }
    return findings;
}

} // namespace mpirepro
