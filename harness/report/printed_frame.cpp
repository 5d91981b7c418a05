// Frames as several formats print them.
#include "report/formats.hpp"
#include "report/function_name.hpp"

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
    static const Pattern placeholder(R"(^(\?+|\d.*|[[:xdigit:]]{16}|Unknown|<null>|<unknown>)$)");
    static const Pattern no_file(R"(^(\?+|Unknown|<null>)$)");
    const std::string module_path = unwrapped_path(module);
    return {.function = placeholder.occurs_in(symbol)
                            ? ""
                            : plain_function_name(symbol.substr(0, frame_bytes_max)),
            .file = no_file.occurs_in(file) ? "" : unwrapped_path(file),
            .line = decimal_or_zero(line),
            .module = module_path.substr(module_path.rfind('/') + 1)};
}

Stack backtrace_symbols_frames(std::string_view text) {
    static const Pattern address(R"(\[0x[[:xdigit:]]+\])");
    Stack stack;
    for (auto match = address.find(text.substr(0, frame_bytes_max)); match;
         match = address.find(text.substr(0, frame_bytes_max))) {
        std::string_view row = trimmed(up_to(text, match[0]));
        text = {match[0].data() + match[0].size(), text.data() + text.size()};
        std::string_view symbol;
        if (const std::size_t open = row.rfind('('); row.ends_with(')') && open != row.npos) {
            symbol = trimmed(row.substr(open + 1));
            symbol = symbol.substr(0, symbol.find_first_of("+- )"));
            row = row.substr(0, open);
        }
        stack.push_back(printed_frame(symbol, last_word(row)));
    }
    return stack;
}

Frame backtrace_symbols_frame(std::string_view text) {
    Stack frames = backtrace_symbols_frames(text.substr(0, frame_bytes_max));
    if (frames.empty())
        frames = macos_frames(text.substr(0, frame_bytes_max));
    return frames.empty() ? Frame{} : frames.front();
}

} // namespace mpirepro
