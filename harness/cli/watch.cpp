// mpirepro watch: runs any command, on any MPI, and captures and groups its failures.
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "output/watch_text.hpp"
#include "watch/streams.hpp"

namespace mpirepro::cli {

ExitStatus watch(const WatchArguments& arguments, bool json) {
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
    if (json)
        print_watch_json(tally);
    else
        print_watch(tally);
    return exit_status_of(tally.verdict());
}

} // namespace mpirepro::cli
