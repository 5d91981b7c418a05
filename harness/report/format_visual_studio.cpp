// The Call Stack window of Visual Studio, copied as text.
#include "report/formats.hpp"

namespace mpirepro {

Findings find_visual_studio_stacks(std::string_view text) {
    static const Pattern module(R"((?i)([\w.+-]+\.(?:exe|dll))! ?)");
    static const Pattern call(R"(^((?:operator ?\(\)|[^(])+?)(?:\(| Line \d| Unknown))");
    static const Pattern line(R"( Line (\d+))");
    const std::vector<Section> rows = sections(text, module);
    // One such name alone is a mention in a sentence.
    if (rows.size() < 2)
        return {};
    Signature failure = why_debugger_stopped(text.substr(0, rows.front().position));
    Stack* stack = &failure.stack;
    for (const Section& row : rows) {
        // Windows starts each thread in ntdll.dll, which calls kernel32.dll.
        if (stack->size() >= 2 && stack->back().module == "ntdll.dll" &&
            stack->end()[-2].module == "kernel32.dll")
            stack = &failure.other_threads.emplace_back();
        const std::string_view text_of_row = row.body.substr(0, frame_bytes_max);
        stack->push_back(printed_frame(call.find(text_of_row)[1], row.heading[1], {},
                                       line.find(text_of_row)[1]));
    }
    judge_by_stacks(failure);
    return {{rows.front().position, std::move(failure)}};
}

} // namespace mpirepro
