// Frames as several formats print them.
#include "report/formats.hpp"
#include "report/function_name.hpp"
#include "report/scan.hpp"

namespace mpirepro {
namespace {

// Mail programs wrap a long path after a slash.
std::string unwrapped_path(std::string_view printed) {
    std::string path;
    for (const char letter : printed)
        if (letter != ' ' || !(path.empty() || path.ends_with('/')))
            path += letter;
    return path;
}

} // namespace

Frame printed_frame(std::string_view symbol, std::string_view module, std::string_view file,
                    std::string_view line) {
    static const Pattern placeholder(R"(^(\?+|\d.*|[[:xdigit:]]{16})$)");
    const std::string module_path = unwrapped_path(module);
    return {.function = placeholder.find(symbol) ? "" : plain_function_name(symbol),
            .file = unwrapped_path(file),
            .line = decimal_or_zero(line),
            .module = module_path.substr(module_path.rfind('/') + 1)};
}

Frame backtrace_symbols_frame(std::string_view text) {
    static const Pattern glibc(
        R"(^(.*?) ?(?:\( ?([^()+ -]*) ?(?:[+-] ?\w+)? ?\) ?)?\[0x[[:xdigit:]]+\])");
    if (const auto match = glibc.find(text))
        return printed_frame(match[2], match[1]);
    const Stack frames = macos_frames(text);
    return frames.empty() ? Frame{} : frames.front();
}

} // namespace mpirepro
