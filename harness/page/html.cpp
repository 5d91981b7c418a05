// The one place where text becomes markup.
#include "page/html.hpp"

#include <fmt/format.h>

namespace mpirepro::page {

std::string Html::harmless(std::string_view text) {
    // Unicode has a visible picture for each control character.
    constexpr int control_pictures = 0x2400;
    std::string markup;
    for (const char letter : text) {
        const int code = static_cast<unsigned char>(letter);
        if (code < ' ' && letter != '\n' && letter != '\t')
            markup += fmt::format("&#{};", control_pictures + code);
        else if (std::string_view("<>&\"'").find(letter) != std::string_view::npos)
            markup += fmt::format("&#{};", code);
        else
            markup += letter;
    }
    return markup;
}

std::string grouped_count_of(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

} // namespace mpirepro::page
