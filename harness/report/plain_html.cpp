// Turns an HTML mail or page into its text.
#include "report/plain_text.hpp"
#include "report/scan.hpp"

#include <gumbo.h>

namespace mpirepro {
namespace {

// Archives leave the brackets of C++ templates unescaped, so only the names of HTML count as tags.
// Those that can nest are taken out here, because gumbo needs quadratic time for deep nesting.
std::string with_flat_markup(std::string_view html) {
    static const Pattern bracket("<");
    static const Pattern tag(R"(^/?(\w+)(:\w+)?(?:/|\s[^>]*)?>)");
    static const Pattern raw_text_tag("(?i)^(style|script|title)$");
    static const Pattern inline_tag("(?i)^(a|b|i|u|em|tt|wbr|code|font|span|strong)$");
    static const Pattern declaration(R"((?i)!(?:doctype|\[))");
    std::string flat(html.substr(0, html.find('<')));
    for (const Section& section : sections(html, bracket)) {
        const auto match = tag.find(section.body);
        const std::string name(match[1]);
        const bool is_office_tag = !match[2].empty(); // such as <o:p>
        if (section.body.starts_with("!-") || declaration.prefix_length(section.body) > 0 ||
            raw_text_tag.occurs_in(name))
            flat.append("<").append(section.body);
        else if (!match || (!is_office_tag && gumbo_tag_enum(name.c_str()) == GUMBO_TAG_UNKNOWN))
            flat.append("&lt;").append(section.body);
        else
            flat.append(inline_tag.occurs_in(name) ? "" : "\n")
                .append(section.body.substr(match[0].size()));
    }
    return flat;
}

void append_visible_text(const GumboNode& node, std::string& text) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE)
        text += node.v.text.text;
    if (node.type != GUMBO_NODE_ELEMENT || node.v.element.tag == GUMBO_TAG_STYLE ||
        node.v.element.tag == GUMBO_TAG_SCRIPT)
        return;
    const GumboVector& children = node.v.element.children;
    for (unsigned index = 0; index < children.length; ++index)
        append_visible_text(*static_cast<const GumboNode*>(children.data[index]), text);
}

} // namespace

void remove_html(std::string& text) {
    static const Pattern markup(
        R"((?i)<(?:!doctype html|html|body)[\s>]|<(?:br ?/?|pre)>|)"
        R"(</(?:div|p|pre|span|code|td|li)>|&(?:lt|gt|amp|quot|nbsp|#x?\d+);)");
    if (!markup.occurs_in(text))
        return;
    const std::string flat = with_flat_markup(text);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    GumboOutput* document = gumbo_parse_with_options(&options, flat.data(), flat.size());
    text.clear();
    append_visible_text(*document->root, text);
    gumbo_destroy_output(&options, document);
}

} // namespace mpirepro
