// The system calls that name files, and the seccomp filter that hands them to the harness.
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string_view>
#include <vector>

namespace mpirepro::files {

enum class Action {
    open,
    inspect,
    alter, // the size or attributes of a file that exists
    create,
    remove,
    rename,
    link,
    enter, // changes the calling process, so only the kernel can do it
    make_endpoint,
    list,
    name_directory,
    name_process,
};

struct CallForm {
    long number;
    Action action;
    // A letter for each argument:
    //   p  a path            n  a path whose last link is not followed
    //   d  the directory descriptor for the next path       D  a descriptor in place of a path
    //   f  AT_ flags         F  flags of open or rename     m  the mode of a new file
    //   t  other text        i, o  a buffer that is read, or filled      s  its size
    //   P  a process id
    std::string_view arguments;
    std::size_t buffer_bytes = 0; // without an `s`
};

// Null for a call of another architecture.
const CallForm* form_of(const seccomp_data& call);

std::vector<sock_filter> build_filter();

} // namespace mpirepro::files
