// The trace that Open MPI 1.2 and later print on a signal, each line marked with [host:pid].
#include "report/formats.hpp"

#include <deque>
#include <map>

namespace mpirepro {
namespace {

class OpenMpiTraces {
public:
    void read_line(std::size_t position, std::string_view writer, std::string_view line) {
        static const Pattern banner(R"([* ]*Process received signal)");
        static const Pattern ending(R"([* ]*End of error message)");
        // People often leave out the banner when they paste.
        if (banner.prefix_length(line) > 0 ||
            (line.starts_with("Signal: ") && !unfinished_.contains(writer) &&
             signal_called(line.substr(8)))) {
            unfinished_[writer] = findings_.size();
            findings_.push_back({position,
                                 {.kind = FailureKind::signal},
                                 FindingRole::report,
                                 std::string(writer)});
        }
        const auto trace = unfinished_.find(writer);
        if (trace == unfinished_.end())
            return;
        if (ending.prefix_length(line) > 0)
            unfinished_.erase(trace);
        else if (!is_clean_up_signal(findings_[trace->second].failure.signal))
            read_labelled(line, trace->second);
    }

    Findings finish() && { return std::move(findings_); }

private:
    void read_labelled(std::string_view line, std::size_t trace) {
        static const Pattern labelled(
            R"(^(Signal:|Signal code:|Failing at address:|\[ ?\d+\]) ?(?:0x)?)");
        const auto label = labelled.find(line);
        const std::string_view value = line.substr(label[0].size());
        Signature& failure = findings_[trace].failure;
        if (label[1] == "Signal:")
            failure.signal = signal_called(value);
        else if (label[1] == "Signal code:")
            failure.code = signal_code_called(value);
        else if (label[1] == "Failing at address:")
            failure.address = value.starts_with("(nil)") ? 0 : hexadecimal(value);
        else if (label && value.empty())
            owed_frame_.push_back(trace);
        else if (label)
            failure.stack.push_back(backtrace_symbols_frame(value));
        if (!owed_frame_.empty())
            deal_late_frames(value, label[1].starts_with('[') ? 1 : 0);
    }

    // A frame's number and its text are two writes, and another rank's line may come between.
    void deal_late_frames(std::string_view text, std::size_t own_frames) {
        const Stack frames = backtrace_symbols_frames(text);
        for (std::size_t index = own_frames; index < frames.size() && !owed_frame_.empty();
             ++index) {
            findings_[owed_frame_.front()].failure.stack.push_back(frames[index]);
            owed_frame_.pop_front();
        }
    }

    Findings findings_;
    std::map<std::string_view, std::size_t> unfinished_; // ranks print at the same time
    std::deque<std::size_t> owed_frame_;
};

} // namespace

Findings find_open_mpi_traces(std::string_view text) {
    static const Pattern process(R"(\[[^\[\] :]+: ?\d+\] )");
    OpenMpiTraces traces;
    for (const auto& [position, heading, body] : sections(text, process))
        traces.read_line(position, heading[0].substr(1, heading[0].size() - 3), body);
    return std::move(traces).finish();
}

} // namespace mpirepro
