// Deals numbered frames out to the traces that they continue.
#include "report/formats.hpp"

#include <map>

namespace mpirepro {

std::vector<NumberedTrace> numbered_traces(std::string_view text, const Pattern& opening,
                                           const Pattern& row) {
    std::vector<NumberedTrace> traces;
    for (const Section& section : sections(text, opening))
        traces.push_back({section});
    if (traces.empty())
        return traces;

    struct Writer {
        NumberedTrace* trace; // null for a stack that no opening announced
        std::size_t position;
    };
    // By the number of the last row. Among equals, the latest writer is the likeliest to go on.
    std::map<int, std::vector<Writer>> writers;
    int latest_number = 0;
    auto unstarted = traces.begin();
    for (const Section& line : sections(text, row)) {
        const int number = decimal_or_zero(line.heading[1]);
        const auto is_near = [&](std::size_t position) {
            return position + frame_bytes_max >= line.position;
        };
        const auto take_writer_at = [&](int last) -> std::optional<Writer> {
            const auto found = writers.find(last);
            if (found == writers.end() || found->second.empty() ||
                !is_near(found->second.back().position))
                return std::nullopt;
            const Writer writer = found->second.back();
            found->second.pop_back();
            return writer;
        };
        while (unstarted != traces.end() && !is_near(unstarted->opening.position))
            ++unstarted;
        std::optional<Writer> writer = take_writer_at(number - 1);
        if (!writer && unstarted != traces.end() && unstarted->opening.position <= line.position)
            writer = Writer{&*unstarted++};
        if (!writer && number > latest_number) // the reporter cut rows out
            writer = take_writer_at(latest_number);
        NumberedTrace* trace = writer ? writer->trace : nullptr;
        if (trace != nullptr)
            trace->rows.push_back(
                {line.position, line.heading, line.body.substr(0, frame_bytes_max)});
        writers[number].push_back({trace, line.position});
        latest_number = number;
    }
    return traces;
}

} // namespace mpirepro
