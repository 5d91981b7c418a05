// Attaches a scheduler, and asks it questions of yes or no.
#include "control/seams.hpp"

#include "core/cache_line.hpp"

#include <array>

namespace minimpi::control {

bool ask_scheduler(ChoiceKind kind, Token operation, bool by_itself) {
    const std::array options{by_itself ? yes : no, by_itself ? no : yes};
    const std::array subjects{operation, operation};
    const Token chooser = kind == ChoiceKind::request_included ? no_token : operation;
    return hooks->choose({kind, chooser, options, subjects, {}}) == yes;
}

extern "C" [[gnu::visibility("default")]] bool minimpi_attach(const Hooks* table) {
    if (!table || table->version != hooks_version)
        return false;
    hooks = table;
    cache_line_bytes(); // once before the fork, rather than by every rank of every run
    return true;
}

} // namespace minimpi::control
