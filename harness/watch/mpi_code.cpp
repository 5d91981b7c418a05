// Tells MPI's code, and libc's, from the program's, for any MPI.
#include "watch/mpi_code.hpp"

#include <algorithm>
#include <re2/re2.h>

namespace mpirepro {

bool is_mpi_library(std::string_view file_name) {
    static const RE2 names(R"(^libmpi(ch)?(_\w+|fort|cxx)?\.so)");
    return RE2::PartialMatch(file_name, names);
}

// A static MPI has only its names, and a tail call may leave only an inner function of a library.
bool is_mpi_frame(const Frame& frame) {
    static const RE2 names("P?MPIX?_[A-Z][a-z0-9_]+");
    return is_mpi_library(frame.module) || frame.module.starts_with("mca_") ||
           RE2::FullMatch(frame.function, names);
}

bool is_libc_frame(const Frame& frame) {
    static const RE2 modules(R"(^(lib(c|pthread|rt)[.-]|ld-|\[vdso))");
    return RE2::PartialMatch(frame.module, modules);
}

bool is_mpi_poll(const Frame& frame) {
    static const RE2 names("(?i)^(p|o)?mpi_(test|im?probe|request_get_status|win_test|win_sync|"
                           "parrived)");
    return RE2::PartialMatch(frame.function, names);
}

bool is_aborting(const Stack& stack) {
    static const RE2 names("(?i)^(p?mpi[a-z]*|ompi)_(\\w+_)?(abort|errors_are_fatal|"
                           "handle_fatal_error|err_return_)|^minimpi::control::end_job");
    return std::ranges::any_of(
        stack, [](const Frame& frame) { return RE2::PartialMatch(frame.function, names); });
}

Stack from_outermost_call(const Stack& stack) {
    auto caller = std::find_if(stack.rbegin(), stack.rend(), is_mpi_frame).base();
    if (caller == stack.begin())
        caller = std::ranges::find_if_not(stack, is_libc_frame);
    Stack outer(caller == stack.begin() ? caller : caller - 1, stack.end());
    if (!outer.empty() && outer.front().function.starts_with("PMPI"))
        outer.front().function.erase(0, 1);
    return outer;
}

} // namespace mpirepro
