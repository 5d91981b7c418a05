// What launchers, batch systems, shells and CTest say about a process that has ended.
#include "report/formats.hpp"

namespace mpirepro {
namespace {

constexpr int shell_signal_offset = 128;

// Each pattern has three groups: the rank, a number and the words for a signal. Any may be empty.
struct LauncherNotice {
    FailureKind kind;
    Pattern pattern;
};

const std::vector<LauncherNotice>& launcher_notices() {
    using enum FailureKind;
    static const std::string words = R"((?: \(([A-Z][\w /-]+))?)";
    static const std::string fault = "(Segmentation fault|Bus error|Aborted|Floating point "
                                     "exception|Illegal instruction|Killed)";
    static const std::vector<LauncherNotice> notices{
        // Open MPI
        {signal, Pattern(R"(^noticed that (?:process|job) rank (\d+) with PID \d+ on node \S+ )"
                         R"(exited on signal (\d+))" +
                         words)},
        {exit,
         Pattern(R"(^exited with non-zero status.*?Process name: \[\S+,(\d+)\] Exit code: (\d+))")},
        {exit, Pattern(R"(^has exited due to process rank (\d+) with PID)")},
        {exit, Pattern(R"(^terminated normally, but \d+ process)")},
        // Hydra gives the status of any process that ended badly as if it were a signal's number.
        {signal, Pattern(R"(^BAD TERMINATION[^=]*= (?:RANK (\d+) )?PID \d+ RUNNING AT \S+ = )"
                         R"(KILLED BY SIGNAL: (\d+))" +
                         words)},
        {signal, Pattern(R"(^BAD TERMINATION[^=]*= (?:RANK (\d+) )?(?:PID \d+ RUNNING AT \S+ = )?)"
                         R"(EXIT CODE: (6|9|11|15) )")},
        {exit, Pattern(R"(^BAD TERMINATION[^=]*= (?:RANK (\d+) )?(?:PID \d+ RUNNING AT \S+ = )?)"
                       R"(EXIT (?:CODE|STATUS): (\d+))")},
        {signal, Pattern(R"(^EXIT STRING: ()())" + fault)},
        // Slurm
        {signal, Pattern(R"(^srun: error: \S+ tasks? (\d+)\S* ())" + fault)},
        {exit, Pattern(R"(^srun: error: \S+ tasks? (\d+)\S* Exited with exit code (\d+))")},
        {hang, Pattern(R"(^DUE TO TIME LIMIT \*)")},
        // minimpi, MVAPICH's mpirun_rsh, MPD and Cray's PALS
        {signal, Pattern(R"(^rank:? (\d+)(?:, pid: \d+\) terminated with|: killed by| )"
                         R"(died from) signal (\d+))" +
                         words)},
        {exit,
         Pattern(R"(^minimpi: rank (\d+) (?:exited with status|aborted the job with code) (\d+))")},
        {signal, Pattern(R"(^minimpi: rank (\d+) was killed by signal (\d+))" + words)},
        // Shells, Python and CTest
        {signal, Pattern(R"(^()())" + fault + R"( \(core dumped\))")},
        {signal, Pattern(R"(^: line \d+: \d+ ()())" + fault)},
        {signal, Pattern(R"(^Fatal Python error: ()())" + fault)},
        {signal,
         Pattern(R"(^\*Exception: ()()(SegFault|Bus error|Illegal|Numerical|\w+ aborted))")},
        {hang, Pattern(R"(^\*Timeout \d)")}};
    return notices;
}

Signature launcher_failure(FailureKind kind, const PatternMatch& match) {
    Signature failure{.kind = kind, .rank = decimal(match[1])};
    if (kind == FailureKind::hang)
        failure.cause = HangCause::timeout;
    if (kind == FailureKind::signal) {
        failure.signal = signal_called(match[3]);
        if (!failure.signal)
            failure.signal = signal_numbered(match[2]);
    }
    if (kind == FailureKind::exit) {
        failure.exit_status = decimal(match[2]);
        // A shell between the launcher and the program turns a signal into a status.
        failure.signal =
            signal_numbered(std::to_string(failure.exit_status.value_or(0) - shell_signal_offset));
        if (failure.signal)
            failure.kind = FailureKind::signal;
        else if (failure.exit_status.value_or(0) == 0)
            failure.message = "a process ended abnormally";
    }
    return failure;
}

} // namespace

Findings find_launcher_notices(std::string_view text) {
    static const Pattern opening(
        R"(noticed that |exited with non-zero status|has exited due to |terminated normally, but|)"
        R"(BAD TERMINATION|EXIT STRING: |srun: error: |DUE TO TIME LIMIT|minimpi: rank \d+ |)"
        R"(rank:? \d+(?:, pid: |: killed by| died from)|: line \d+: \d+ |Fatal Python error: |)"
        R"((?:Segmentation fault|Bus error|Aborted|Floating point exception|Illegal instruction) \(core|)"
        R"(\*Exception: |\*Timeout )");
    constexpr std::size_t notice_bytes_max = 320;
    Findings findings;
    for (const Section& section : sections(text, opening))
        for (const auto& [kind, pattern] : launcher_notices())
            if (const std::string_view notice = text.substr(section.position, notice_bytes_max);
                pattern.occurs_in(notice)) {
                findings.push_back({section.position, launcher_failure(kind, pattern.find(notice)),
                                    FindingRole::aftermath});
                break;
            }
    return findings;
}

} // namespace mpirepro
