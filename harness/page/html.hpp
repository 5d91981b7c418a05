// Markup that is safe by construction: only a literal of ours can hold a tag.
#pragma once

#include <fmt/core.h>
#include <string>

namespace mpirepro::page {

class Html {
public:
    Html() = default;

    // Fills the pattern as fmt does. Text is escaped, in an element or a quoted attribute alike.
    template <typename... Arguments>
    explicit Html(const char* pattern, const Arguments&... arguments)
        : markup_(fmt::format(fmt::runtime(pattern), harmless(arguments)...)) {}

    template <typename... Arguments>
    void add(const char* pattern, const Arguments&... arguments) {
        markup_ += Html(pattern, arguments...).markup_;
    }
    void add(const Html& more) { markup_ += more.markup_; }

    bool empty() const { return markup_.empty(); }
    const std::string& markup() const { return markup_; }

private:
    static std::string harmless(std::string_view text);
    static const std::string& harmless(const Html& html) { return html.markup_; }
    static auto harmless(std::integral auto number) { return number; }

    std::string markup_;
};

// "1,234,567 calls".
std::string grouped_count_of(std::uint64_t count, std::string_view noun);

} // namespace mpirepro::page
