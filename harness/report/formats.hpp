// The parsers, one file a format. A new one is declared here and listed in parse_report.cpp.
#pragma once

#include "report/signature.hpp"

namespace mpirepro {

struct Finding {
    std::size_t position = 0; // in the text
    Signature failure;
    bool is_notice = false; // a line or two, which a dump of the same failure may follow
};

// Each takes the result of clean_text.
std::vector<Finding> find_open_mpi_traces(std::string_view text);
std::vector<Finding> find_old_open_mpi_traces(std::string_view text);
std::vector<Finding> find_glibc_assertions(std::string_view text);
std::vector<Finding> find_gdb_backtraces(std::string_view text);
std::vector<Finding> find_visual_studio_stacks(std::string_view text);
std::vector<Finding> find_macos_crash_logs(std::string_view text);

// A frame from its parts as a tool printed them, any of which may be empty.
Frame printed_frame(std::string_view symbol, std::string_view module, std::string_view file = {},
                    std::string_view line = {});

// What backtrace_symbols prints for one frame, on Linux or macOS, at the start of the text.
Frame backtrace_symbols_frame(std::string_view text);

// The numbered frames of one thread, as macOS prints them.
Stack macos_frames(std::string_view text);

// A debugger's stack does not say why the process stopped, so this reads the text before it.
Signature why_debugger_stopped(std::string_view text_before);

} // namespace mpirepro
