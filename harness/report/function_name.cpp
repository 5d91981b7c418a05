// Demangles a symbol and reduces a declaration to its qualified name.
#include "report/function_name.hpp"

#include <cstdlib>
#include <cxxabi.h>
#include <memory>
#include <re2/re2.h>

namespace mpirepro {
namespace {

std::string demangled(std::string_view symbol) {
    static const RE2 suffixed(R"(([\w$]+)(?:@.*|\.(?:cold|part|isra|constprop|lto_priv|llvm|)"
                              R"(localalias|_omp_fn|omp_outlined|\d)[\w.]*))");
    std::string name(symbol);
    if (std::string bare; RE2::FullMatch(name, suffixed, &bare))
        name = bare;
    // Without this prefix, a C function called `f` would be demangled as the type float.
    if (!name.starts_with("_Z"))
        return name;
    const std::unique_ptr<char, decltype(&std::free)> text(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
    return text ? text.get() : name;
}

// The length of the bracketed group that opens the text. In parentheses, < and > may be operators.
std::size_t bracket_group_length(std::string_view text) {
    int parentheses = 0;
    int others = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        parentheses += int{letter == '('} - int{letter == ')'};
        if (parentheses == 0)
            others += int{letter == '<' || letter == '{'} - int{letter == '>' || letter == '}'};
        if (parentheses == 0 && others == 0)
            return index + 1;
    }
    return text.size();
}

} // namespace

std::string plain_function_name(std::string_view symbol) {
    static const RE2 decoration(R"(\[abi:\w+\]| \[clone [\w.]+\]|)"
                                R"([(`]anonymous namespace[)']::)");
    static const RE2 operator_name(R"((operator(?:\(\)|\[\]|[-+*/%^&|~!=<>,]+ ?| [^(]+)))");
    static const RE2 closure(R"(\{lambda|<lambda|\$_\d+)");
    static const RE2 qualifiers("(?: const| volatile| &&?)*");
    static const RE2 word(R"(([\w$]+|(?s:.)))", RE2::Latin1);

    std::string declaration = demangled(symbol);
    RE2::GlobalReplace(&declaration, decoration, "");
    std::string name;
    for (re2::StringPiece rest(declaration); !rest.empty();) {
        const std::size_t group = bracket_group_length({rest.data(), rest.size()});
        re2::StringPiece after = rest;
        std::string piece;
        if (RE2::Consume(&rest, operator_name, &piece)) {
            name += piece;
        } else if (RE2::Consume(&after, closure)) {
            name += lambda_name;
            rest.remove_prefix(std::max(group, rest.size() - after.size()));
        } else if (rest[0] == '(') {
            rest.remove_prefix(group);
            RE2::Consume(&rest, qualifiers);
        } else if (group > 1) {
            name.append(rest.data(), group);
            rest.remove_prefix(group);
        } else if (RE2::Consume(&rest, word, &piece)) {
            if (piece != " ")
                name += piece;
            else if (!rest.empty() && rest[0] != '(')
                name.clear(); // that was the return type
        }
    }
    return name;
}

} // namespace mpirepro
