// Merged results as JUnit XML, which CI systems show as a list of tests.
#include "output/junit.hpp"

#include "process/run.hpp"
#include "report/quoting.hpp"
#include "result/merge.hpp"
#include "result/result_file.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

namespace mpirepro {
namespace {

// libxml2, and so GitLab, refuses a file with a text of 10 MB.
constexpr std::size_t xml_text_bytes_max = std::size_t{1} << 20U;

// XML 1.0 has no way at all to write most control characters, U+FFFE or U+FFFF.
std::string xml_text(std::string_view text) {
    std::string plain = printable(valid_utf8(text.substr(0, xml_text_bytes_max)));
    static const RE2 non_character(R"([\x{fffe}\x{ffff}])");
    RE2::GlobalReplace(&plain, non_character, "\uFFFD");
    std::string escaped;
    for (const char character : plain)
        switch (character) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        default: escaped += character;
        }
    return escaped +
           (text.size() > xml_text_bytes_max ? "\n... the rest is in the result file" : "");
}

// Many readers show only one <failure> of a test, so it holds them all.
std::string xml_verdict_of(const MergedTest& test) {
    if (test.verdict == Verdict::pass)
        return "";
    const std::vector<std::string> reasons = reasons_of(test);
    std::string details;
    for (const FailureRecord& failure : test.failures)
        details += failure.text + (failure.schedule_name.empty()
                                       ? ""
                                       : fmt::format("schedule  {}\n", failure.schedule_name));
    details += fmt::format("{}", fmt::join(reasons, "\n"));
    const FailureRecord* first =
        test.verdict == Verdict::fail && !test.failures.empty() ? &test.failures.front() : nullptr;
    return fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                       test.verdict == Verdict::fail ? "failure" : "error",
                       first != nullptr ? name_of(first->signature.kind) : name_of(test.verdict),
                       xml_text(first != nullptr  ? first->headline
                                : reasons.empty() ? ""
                                                  : reasons.front()),
                       xml_text(details));
}

std::string xml_of(const MergedTest& test) {
    std::string output;
    for (const Result& part : test.parts)
        output += part.text;
    return fmt::format("    <testcase classname=\"mpirepro.{}\" name=\"{}\" time=\"{:.3f}\">\n{}"
                       "      <system-out>{}</system-out>\n    </testcase>\n",
                       name_of(test.parts.front().activity), xml_text(test.name), test.seconds,
                       xml_verdict_of(test), xml_text(output));
}

} // namespace

std::string junit_of(const MergedResults& merged) {
    std::string cases;
    double seconds = 0;
    for (const MergedTest& test : merged.tests) {
        cases += xml_of(test);
        seconds += test.seconds;
    }
    const auto count = [&](Verdict verdict) {
        return std::ranges::count(merged.tests, verdict, &MergedTest::verdict);
    };
    const std::string totals =
        fmt::format(R"(name="mpirepro" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                    merged.tests.size(), count(Verdict::fail), count(Verdict::unknown), seconds);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
                       "  <testsuite {0} skipped=\"0\">\n{1}  </testsuite>\n</testsuites>\n",
                       totals, cases);
}

} // namespace mpirepro
