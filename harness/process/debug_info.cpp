// Walks DWARF itself: libdw's own look-ups need .debug_aranges, which clang omits, and do not
// follow an inlined call into another unit, as link-time optimisation requires.
#include "process/debug_info.hpp"

#include "report/function_name.hpp"

#include <algorithm>
#include <dwarf.h>

namespace mpirepro {
namespace {

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
    std::vector<Dwarf_Die> children;
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child))
        children.push_back(child);
    return children;
}

bool die_covers(Dwarf_Die die, Dwarf_Addr address) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    // The linker moves the ranges of code that it discarded to address 0 or 1.
    for (ptrdiff_t next = 0; (next = dwarf_ranges(&die, next, &base, &start, &end)) > 0;)
        if (start > 1 && start <= address && address < end)
            return true;
    return false;
}

bool is_class_tag(int tag) {
    return tag == DW_TAG_class_type || tag == DW_TAG_structure_type || tag == DW_TAG_union_type;
}

// Only a class that is local to a function holds the code of its members.
void collect_functions(Dwarf_Die scope, bool local, std::vector<Dwarf_Die>& functions) {
    for (Dwarf_Die child : children_of(scope)) {
        const int tag = dwarf_tag(&child);
        const bool function = tag == DW_TAG_subprogram;
        if (function &&
            (dwarf_hasattr(&child, DW_AT_low_pc) || dwarf_hasattr(&child, DW_AT_ranges)))
            functions.push_back(child);
        if (function || tag == DW_TAG_namespace || tag == DW_TAG_module ||
            tag == DW_TAG_lexical_block || (local && is_class_tag(tag)))
            collect_functions(child, local || function, functions);
    }
}

void collect_inlined_calls(Dwarf_Die scope, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
    for (Dwarf_Die child : children_of(scope)) {
        if (!die_covers(child, address))
            continue;
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine)
            calls.push_back(child);
        collect_inlined_calls(child, address, calls);
        return;
    }
}

Dwarf_Die declaration_of(Dwarf_Die die) {
    constexpr int references_max = 16; // damaged DWARF may refer in a circle
    Dwarf_Attribute reference;
    for (int count = 0; count < references_max; ++count)
        if (!(dwarf_attr(&die, DW_AT_abstract_origin, &reference) ||
              dwarf_attr(&die, DW_AT_specification, &reference)) ||
            !dwarf_formref_die(&reference, &die))
            break;
    return die;
}

// Outermost first. Entries lie in the order of their tree, so one descent finds them all.
std::vector<Dwarf_Die> scopes_around(Dwarf_Die die) {
    std::vector<Dwarf_Die> scopes;
    Dwarf_Die scope;
    dwarf_diecu(&die, &scope, nullptr, nullptr);
    while (dwarf_child(&scope, &scope) == 0) {
        for (Dwarf_Die next; dwarf_siblingof(&scope, &next) == 0 && next.addr <= die.addr;)
            scope = next;
        if (scope.addr == die.addr)
            break;
        scopes.push_back(scope);
    }
    return scopes;
}

// Empty for a C function, and from g++ for one that is local to its file.
std::string linkage_name_of(Dwarf_Die function) {
    Dwarf_Attribute attribute;
    const char* name =
        dwarf_formstring(dwarf_attr_integrate(&function, DW_AT_linkage_name, &attribute));
    return name && std::string_view(name).starts_with("_Z") ? name : "";
}

std::string qualified_name_of(Dwarf_Die function) {
    if (const std::string linkage_name = linkage_name_of(function); !linkage_name.empty())
        return plain_function_name(linkage_name);
    const char* own_name = dwarf_diename(&function);
    if (!own_name)
        return {};
    const bool has_c_linkage = dwarf_hasattr_integrate(&function, DW_AT_external) != 0;
    std::string prefix;
    for (Dwarf_Die scope : scopes_around(declaration_of(function))) {
        const int tag = dwarf_tag(&scope);
        const char* name = dwarf_diename(&scope);
        if (tag == DW_TAG_subprogram && scope.addr != function.addr)
            prefix = qualified_name_of(scope) + "::";
        else if (is_class_tag(tag))
            prefix.append(name ? name : lambda_name).append("::");
        else if (tag == DW_TAG_namespace && name && !has_c_linkage)
            prefix.append(name).append("::");
    }
    return plain_function_name(prefix + own_name);
}

Dwarf_Word number_attribute(Dwarf_Die die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(&die, name, &attribute), &number);
    return number;
}

// A relative name starts from where the compiler ran.
Frame frame_at_line(Dwarf_Die unit, const char* file, int line) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    if (file && file[0] != '/' && folder && folder[0] == '/')
        return {.file = std::string(folder) + "/" + file, .line = line};
    return {.file = file ? file : "", .line = line};
}

Frame caller_of_inlined(Dwarf_Die unit, Dwarf_Die call) {
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(&unit, &files, nullptr);
    return frame_at_line(
        unit, dwarf_filesrc(files, number_attribute(call, DW_AT_call_file), nullptr, nullptr),
        static_cast<int>(number_attribute(call, DW_AT_call_line)));
}

std::string symbol_at(Dwfl_Module* module, Dwarf_Addr address) {
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char* name =
        dwfl_module_addrinfo(module, address, &offset, &symbol, nullptr, nullptr, nullptr);
    // In a stripped library, the nearest symbol often belongs to another function.
    return name && offset < symbol.st_size ? plain_function_name(name) : "";
}

} // namespace

Stack DebugInfo::source_frames(Dwfl_Module* module, Dwarf_Addr address) {
    Dwarf_Addr bias = 0;
    Dwarf* dwarf = dwfl_module_getdwarf(module, &bias);
    address -= bias;
    Dwarf_Die unit;
    for (Dwarf_CU* next = nullptr;
         dwarf && dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
        if (!die_covers(unit, address))
            continue;
        const auto [entry, is_new] = functions_by_unit_.try_emplace(next);
        if (is_new)
            collect_functions(unit, false, entry->second);
        const auto function = std::ranges::find_if(
            entry->second, [&](Dwarf_Die die) { return die_covers(die, address); });
        if (function == entry->second.end())
            continue;
        std::vector calls{*function};
        collect_inlined_calls(*function, address, calls);

        Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
        int line = 0;
        dwarf_lineno(row, &line);
        Stack frames{frame_at_line(unit, dwarf_linesrc(row, nullptr, nullptr), line)};
        for (; !calls.empty(); calls.pop_back()) {
            frames.back().function = qualified_name_of(calls.back());
            if (calls.size() > 1)
                frames.push_back(caller_of_inlined(unit, calls.back()));
        }
        return frames;
    }
    return {Frame{}};
}

const Stack& DebugInfo::frames_at(Dwfl* modules, Dwarf_Addr address) {
    const auto [entry, is_new] = frames_by_address_.try_emplace(address, 1);
    Stack& frames = entry->second;
    Dwfl_Module* module = is_new ? dwfl_addrmodule(modules, address) : nullptr;
    if (!module)
        return frames;
    Dwarf_Addr end = 0;
    const std::string_view path =
        dwfl_module_info(module, nullptr, nullptr, &end, nullptr, nullptr, nullptr, nullptr);
    if (address >= end)
        return frames;
    frames = source_frames(module, address);
    if (frames.back().function.empty())
        frames.back().function = symbol_at(module, address);
    for (Frame& frame : frames) {
        frame.module = path.starts_with("[vdso") ? "[vdso]" : path.substr(path.rfind('/') + 1);
        // An MPI library defines PMPI_X, and MPI_X as its alias.
        if (frame.function.starts_with("PMPI_"))
            frame.function.erase(0, 1);
    }
    return frames;
}

} // namespace mpirepro
