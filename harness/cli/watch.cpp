// mpirepro watch: runs any command, on any MPI, and captures and groups its failures.
#include "cli/recorder.hpp"
#include "output/records.hpp"
#include "output/terminal.hpp"
#include "output/watch_text.hpp"
#include "result/fingerprints.hpp"
#include "watch/streams.hpp"

namespace mpirepro::cli {

ExitStatus watch(const WatchArguments& arguments, bool json) {
    const std::vector<std::string>& command = arguments.options.command;
    if (command.empty())
        throw std::runtime_error("no command was given. It goes after --");
    Recorder recorder(arguments.output);
    Result result = result_about_command(Activity::watch, command);
    result.search = facts_of_build(command, {});
    recorder.announce(result);
    RepeatedInput input;
    WatchOptions options = arguments.options;
    options.input = &input;
    std::optional<ProgressLine> progress(std::in_place);
    const WatchTally tally =
        watch_repeatedly(options, arguments.runs, [&](const WatchTally& so_far) {
            progress->show(so_far.runs, "runs");
            return true;
        });
    progress.reset();
    add_outcome(result, tally);
    result.text = captured([&] { print_watch(tally); });
    recorder.keep(std::move(result));
    const SavedFiles& saved = recorder.finish();
    if (json)
        print_watch_json(tally, saved);
    else
        print_watch(tally);
    return recorder.conclude(exit_status_of(tally.verdict()), json);
}

} // namespace mpirepro::cli
