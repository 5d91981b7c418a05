// A failure as mpirepro prints it for a person: see output/failure_text.cpp.
#include "report/formats.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

// The reverse of headline_of. The kind is none for any other text.
Signature signature_from_headline(std::string_view headline) {
    static const Pattern signal(
        R"(^(?:(SIG\w+)|a fatal signal)(?: \((\w+)\))?(?: at 0x([[:xdigit:]]+))?$)");
    static const Pattern assertion("^assertion (?:`(.*)` )?failed$");
    static const Pattern ended(R"(^(?:exit status|(MPI_Abort) with error code) (-?\d+)$)");
    static const Pattern explained("^(mpi-error|check|sanitizer)(?:: (.*))?$");
    const auto unless_empty = [](std::string_view text) {
        return text.empty() ? std::nullopt : std::optional(std::string(text));
    };
    if (const auto match = signal.find(headline))
        return {.kind = FailureKind::signal,
                .signal = unless_empty(match[1]),
                .code = unless_empty(match[2]),
                .address = hexadecimal(match[3])};
    if (const auto match = assertion.find(headline))
        return {
            .kind = FailureKind::assertion, .message = unless_empty(match[1]), .signal = "SIGABRT"};
    if (const auto match = ended.find(headline))
        return {.kind = FailureKind::exit,
                .exit_status = decimal(match[2]),
                .message = unless_empty(match[1].empty() ? "" : headline)};
    if (const auto match = explained.find(headline))
        return {.kind = failure_kind_called(match[1]), .message = unless_empty(match[2])};
    if (const auto cause = hang_cause_called(headline); cause || headline == "hang")
        return {.kind = FailureKind::hang, .cause = cause};
    return {};
}

// A name has blanks only between its template's brackets, or after "operator".
std::string_view take_printed_name(std::string_view& text) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size(); ++end) {
        const std::string_view name = text.substr(0, end);
        if (text[end] == ' ' && !name.ends_with("operator") &&
            (depth <= 0 || name.ends_with("...")))
            break;
        if (!name.ends_with("operator") && !name.ends_with("operator<"))
            depth += int{text[end] == '<'} - int{text[end] == '>'};
    }
    const std::string_view name = text.substr(0, end);
    text = trimmed(text.substr(end));
    return name;
}

// Rows of a name and its place. Beside a report's stack, only the reproduced side has places.
Stack own_frames(std::string_view text, bool is_side_by_side) {
    static const Pattern source(R"(^(\S+):(\d+)(?: |$))");
    static const Pattern library(R"(\S+\.so[.\d]*(?: |$))");
    Stack stack;
    for (text = trimmed(text); !text.empty();) {
        const std::string_view name = take_printed_name(text);
        const auto place = source.find(text.substr(0, message_bytes_max));
        const bool has_place = place || (name != "?" && library.prefix_length(text) > 0);
        if (name == "..." || (is_side_by_side && !has_place))
            continue;
        const std::string_view word = take_printed_name(text);
        if (word.empty())
            break;
        stack.push_back({name == "?" ? "" : std::string(name), std::string(place[1]),
                         decimal_or_zero(place[2]), place ? "" : std::string(word)});
    }
    return stack;
}

void read_own_stacks(std::string_view body, Signature& failure) {
    static const Pattern stack_end(
        R"((?:^| )(?:because |no reordering|no stacks:|ranks? \d|note: |(?:stdout|stderr|output) \||also, |)"
        R"(\S+, (?:waiting|spinning) |)"
        R"(platform: |to get past|saved \S*/|with the same stack|```|== |PASS |\d+ of \d))");
    static const Pattern other_thread("another thread:");
    // At a timeout, watch says who stood at each stack.
    static const Pattern watched(
        R"( ?(?:ranks? [\d, -]+: )?\S+, (?:waiting|spinning)(?: <- the odd one out)? )");
    body.remove_prefix(watched.prefix_length(body));
    constexpr std::string_view columns = "reported reproduced";
    const std::string_view rows = text_before(body, stack_end, 4 * frame_bytes_max);
    const bool is_side_by_side = rows.starts_with(columns);
    failure.stack = own_frames(text_before(rows, other_thread, rows.size()), is_side_by_side);
    for (const Section& thread : sections(rows, other_thread))
        failure.other_threads.push_back(own_frames(thread.body, is_side_by_side));
    // A deadlock or a misuse has a row for each rank instead: its call, and the caller.
    static const Pattern call(R"(^ranks? [\d, -]+(?:thread \d+ )?(MPI_\w+))");
    static const Pattern caller(R"((\S+) ([^ (]+):(\d+)(?: |$))");
    const std::string_view table = trimmed(body.substr(0, message_bytes_max));
    if (const auto first = call.find(table); first && failure.stack.empty()) {
        failure.stack = {{std::string(first[1])}};
        if (const auto match = caller.find(table))
            failure.stack.push_back(printed_frame(match[1], {}, match[2], match[3]));
    }
}

} // namespace

Findings find_mpirepro_text(std::string_view text) {
    static const Pattern opening(
        R"(\b(?:(FAIL|REPRODUCED) (?:(?:the [a-z ]+ is back|a[a-z ]+ failure): )?|(?:then|and) ))"
        R"((SIG[A-Z]|a fatal signal|assertion [`f]|(?:dead|live)lock|timeout|hang|exit status|)"
        R"(MPI_Abort with|mpi-error|check|sanitizer))");
    static const Pattern first_line(
        R"(^(.*?)(?: in rank (\d+)(?: thread \d+)?)? \((?:schedule|replay|\d+ (?:of|steps?|runs?|decisions?)|run)\b[^()]*\))");
    static const Pattern further_line(
        R"(^(.*?) in rank (\d+)(?: thread \d+)?(, with the same stack)?)");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, opening)) {
        const bool is_first = !heading[1].empty();
        if (!is_first && findings.empty())
            continue;
        const std::string_view rest =
            text.substr(up_to(text, heading[2]).size(), heading[2].size() + body.size());
        auto line = is_first ? first_line.find(rest.substr(0, message_bytes_max)) : PatternMatch{};
        if (!line) // after a single run, watch too prints no context
            line = further_line.find(rest.substr(0, message_bytes_max));
        Signature failure = signature_from_headline(line[1]);
        // An escaped line end marks the `explanation` in our JSON, which has its own reader.
        if (failure.kind == FailureKind::none || rest.substr(line[0].size()).starts_with("\\n"))
            continue;
        failure.rank = decimal(line[2]);
        if (line[3].empty())
            read_own_stacks(rest.substr(line[0].size()), failure);
        else
            failure.stack = findings.back().failure.stack;
        findings.push_back({position, std::move(failure), FindingRole::verdict});
    }
    return findings;
}

} // namespace mpirepro
