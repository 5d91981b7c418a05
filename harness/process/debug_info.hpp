// Turns a code address into functions and source lines, inlined calls included.
#pragma once

#include "report/signature.hpp"

#include <elfutils/libdwfl.h>
#include <map>

namespace mpirepro {

class DebugInfo {
public:
    // At least one frame, innermost first. A module without DWARF gives its symbol's name.
    const Stack& frames_at(Dwfl* modules, Dwarf_Addr address);

private:
    Stack source_frames(Dwfl_Module* module, Dwarf_Addr address);

    std::map<Dwarf_Addr, Stack> frames_by_address_;
    std::map<const Dwarf_CU*, std::vector<Dwarf_Die>> functions_by_unit_;
};

} // namespace mpirepro
