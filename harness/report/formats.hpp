// The parsers, one file a format. A new one is declared here and listed in parse_report.cpp.
#pragma once

#include "report/scan.hpp"
#include "report/signature.hpp"

namespace mpirepro {

// What a piece of output says about the failure. select_failures weighs them against each other.
enum class FindingRole : std::uint8_t {
    verdict,  // mpirepro's own account, which quotes the job's output
    report,   // from the failing process or a debugger
    notice,   // the same, but a dump of that failure may follow
    hint,     // a notice so short that it counts only if a dump or the launcher confirms it
    abort,    // MPI_Abort, which is also how libraries end after their own report
    aftermath // from a launcher or a bystander: counts only if there is nothing else
};

struct ReportFinding {
    std::size_t position = 0; // in the text
    Signature failure;
    FindingRole role = FindingRole::report;
    std::string process; // "host:pid" where known: two handlers may dump the same signal
};

using Findings = std::vector<ReportFinding>;

// Each takes the text of a Voice.
Findings find_assertions(std::string_view text);
Findings find_gdb_backtraces(std::string_view text);
Findings find_gfortran_errors(std::string_view text);
Findings find_glibc_aborts(std::string_view text);
Findings find_intel_fortran_errors(std::string_view text);
Findings find_launcher_notices(std::string_view text);
Findings find_lldb_backtraces(std::string_view text);
Findings find_macos_crash_logs(std::string_view text);
Findings find_minimpi_errors(std::string_view text);
Findings find_mpich_errors(std::string_view text);
Findings find_mpirepro_json(std::string_view text);
Findings find_mpirepro_text(std::string_view text);
Findings find_mvapich_traces(std::string_view text);
Findings find_old_open_mpi_traces(std::string_view text);
Findings find_open_mpi_errors(std::string_view text);
Findings find_open_mpi_traces(std::string_view text);
Findings find_openfoam_errors(std::string_view text);
Findings find_petsc_errors(std::string_view text);
Findings find_sanitizer_reports(std::string_view text);
Findings find_ucx_traces(std::string_view text);
Findings find_uncaught_exceptions(std::string_view text);
Findings find_valgrind_errors(std::string_view text);
Findings find_visual_studio_stacks(std::string_view text);

// Takes findings in the order of the text.
std::vector<Signature> select_failures(Findings findings);

// How far a parser looks for the rest of a frame or a message. They keep the time linear.
inline constexpr std::size_t frame_bytes_max = 4096;
inline constexpr std::size_t message_bytes_max = 1024;

// A frame from its parts as a tool printed them, any of which may be empty.
Frame printed_frame(std::string_view symbol, std::string_view module, std::string_view file = {},
                    std::string_view line = {});

// What glibc's backtrace_symbols prints, from the start of the text to the first long gap.
Stack backtrace_symbols_frames(std::string_view text);

// The first such frame, in the form of Linux or of macOS.
Frame backtrace_symbols_frame(std::string_view text);

// The numbered frames of one thread, as macOS prints them.
Stack macos_frames(std::string_view text);

struct NumberedTrace {
    Section opening;
    std::vector<Section> rows;
};

// The first stack after each opening. A row's first group is its number, by which the rows of
// processes that write at once are told apart.
std::vector<NumberedTrace> numbered_traces(std::string_view text, const Pattern& opening,
                                           const Pattern& row);

// By the words that open the text: "SIGBUS", "BUS" or "Bus error".
std::optional<std::string> signal_called(std::string_view words);
// Only for numbers that mean the same on every system.
std::optional<std::string> signal_numbered(std::string_view number);
std::optional<std::string> signal_code_called(std::string_view words);
// Launchers and people send these to end a job, so the stack that they show is a bystander's.
bool is_clean_up_signal(const std::optional<std::string>& signal);

// The reverse of name_of.
FailureKind failure_kind_called(std::string_view name);
std::optional<HangCause> hang_cause_called(std::string_view name);

// An error that only says that another process has gone.
bool is_loss_of_peer(std::string_view error);
ReportFinding mpi_abort_finding(std::size_t position, std::string_view rank, std::string_view code);

// A debugger's stack does not say why the process stopped, so this reads the text before it.
// The kind is none at a breakpoint.
Signature why_debugger_stopped(std::string_view text_before);

// Corrects that guess by what the stacks show, and puts the telling thread first.
void judge_by_stacks(Signature& failure);

// Debuggers print the innermost frame at a stop, and people ask for a backtrace twice.
bool is_start_of(const Stack& part, const Stack& whole);

} // namespace mpirepro
