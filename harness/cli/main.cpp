// The mpirepro command line. The one file that includes CLI11.
#include "base/error_text.hpp"
#include "base/streams.hpp"
#include "cli/examples.hpp"
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>

namespace mpirepro::cli {
namespace {

constexpr int jobs_max = 1024;

// CLI11 would wrap a negative number around.
const CLI::Validator whole_number(
    [](const std::string& text) {
        const bool is_digits = !text.empty() && text.size() < 20 &&
                               text.find_first_not_of("0123456789") == std::string::npos;
        return is_digits ? "" : text + " is not a whole number of up to 19 digits";
    },
    "");

const CLI::Validator above_zero(
    [](const std::string& text) {
        return std::strtod(text.c_str(), nullptr) > 0 ? "" : text + " is not a number above zero";
    },
    "");

const CLI::Validator
    not_empty([](const std::string& text) { return text.empty() ? "the name is empty" : ""; }, "");

class CommandLine {
public:
    explicit CommandLine(std::vector<std::string> program) : program_(std::move(program)) {
        app_.set_version_flag("--version", "mpirepro " MPIREPRO_VERSION);
        app_.footer(
            "Exit status: 0 no failure, 1 a failure, 2 bad usage or input, 125 cannot tell.\n\n" +
            examples_of("mpirepro"));
        app_.add_flag("--json", json_, "Print one JSON object");
        app_.require_subcommand(0, 1);
        add_verb("list", "List the cases", [this] { return list(json_); });
        add_run();
        add_explore();
        add_replay();
        add_new();
        add_triage();
        add_watch();
        add_bisect();
        add_report();
    }

    int execute(std::vector<std::string> words) {
        std::ranges::reverse(words);
        try {
            app_.parse(words);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0)
                return app_.exit(error);
            throw std::runtime_error(fmt::format("{}. {}See mpirepro --help", error.what(),
                                                 error.get_name() == "ExtrasError"
                                                     ? "A program and its arguments go after --. "
                                                     : ""));
        }
        if (!action_)
            throw std::runtime_error("no verb was given\n\n" + app_.help());
        if (!program_.empty() && !takes_program_)
            throw std::runtime_error("this verb takes no program after --");
        return action_();
    }

private:
    CLI::App& add_verb(const char* name, const char* job, std::function<ExitStatus()> action,
                       bool takes_program = false) {
        CLI::App& verb = *app_.add_subcommand(name, job);
        verb.footer(examples_of(name));
        verb.add_flag("--json", json_, "Print one JSON object");
        verb.callback([this, action = std::move(action), takes_program] {
            action_ = action;
            takes_program_ = takes_program;
        });
        return verb;
    }

    static void add_in_place(CLI::App& verb, bool& in_place) {
        verb.add_flag("--in-place", in_place, "Let runs write to the real files, one at a time");
    }

    static void add_search_options(CLI::App& verb, SearchArguments& search) {
        add_in_place(verb, search.in_place);
        verb.add_option("--seed", search.seed, "Seed of the search")
            ->envname(seed_variable)
            ->check(whole_number)
            ->capture_default_str();
        verb.add_option("--strategy", search.strategies,
                        "Use only this strategy; several take turns")
            ->type_name("NAME")
            ->allow_extra_args(false);
        verb.add_flag("--no-shrink", search.no_shrink, "Keep a failing schedule as it was found");
        verb.add_option("-j,--jobs", search.jobs, "Runs at once; all cores by default")
            ->check(CLI::Range(1, jobs_max));
        add_output_options(verb, search.output);
    }

    static void add_report_files(CLI::App& verb, ReportFiles& files) {
        verb.add_option("--junit", files.junit, "Write JUnit XML to this file");
        verb.add_option("--html", files.html, "Write one self-contained page to this file");
    }

    static void add_output_options(CLI::App& verb, OutputArguments& output) {
        verb.add_option("--out", output.folder, "Folder for results and schedules")
            ->check(not_empty)
            ->default_str(output.folder.string());
        add_report_files(verb, output.reports);
    }

    static void add_name(CLI::App& verb, OutputArguments& output) {
        verb.add_option("--name", output.name,
                        "The test's name in reports; by default its command");
    }

    void add_report() {
        CLI::App& verb = add_verb("report", "Merge and render saved results: report PATH...",
                                  [this] { return report(report_, json_); });
        verb.add_option("path", report_.paths, "Result files, or folders that hold them")
            ->required();
        add_report_files(verb, report_.reports);
        verb.add_option("--extract", report_.extract,
                        "Write the failures' schedules to this folder");
        verb.add_flag("--exit-code", report_.exit_code,
                      "Exit with the merged verdict: 0, 1 or 125");
    }

    void add_run() {
        CLI::App& verb = add_verb(
            "run", "Check cases: each fails as reported with its defect, and passes without",
            [this] { return run(run_, json_); });
        verb.add_option("case", run_.cases, "Names or folders; all cases by default");
        verb.add_flag("--fixed", run_.fixed_only, "Only test the current source")
            ->excludes(verb.add_flag("--defect", run_.defect_only, "Only reproduce the failure"));
        verb.add_option("--program", run_.programs,
                        "Use this build of a kept case's program; may be repeated")
            ->allow_extra_args(false);
        verb.add_flag("--gdb", run_.gdb, "Open gdb at the failure");
        add_search_options(verb, run_.search);
    }

    void add_explore() {
        explore_.command = program_;
        CLI::App& verb = add_verb(
            "explore",
            "Search for a failing schedule: explore -n N [OPTION...] -- PROGRAM [ARG...]",
            [this] { return explore(explore_, json_); }, true);
        verb.add_option("-n,--np", explore_.ranks, "Number of ranks");
        verb.add_option("--schedules", explore_.schedules,
                        "Stop after this many; by default 1000, or 60 s")
            ->check(whole_number & above_zero);
        verb.add_option("--time", explore_.seconds, "Start no further run after this many seconds")
            ->check(above_zero);
        verb.add_option("--from", explore_.from,
                        "Follow this schedule where it applies, and search around it")
            ->excludes(verb.add_flag("--exhaustive", explore_.exhaustive,
                                     "Try every behaviour of a small program"));
        verb.add_flag("--keep-going", explore_.keep_going,
                      "List each distinct failure, not only the first");
        verb.add_option("--check", explore_.check,
                        "Shell command that judges each run's output and files");
        verb.add_option("--expect-exit", explore_.expected_exit,
                        "The program's normal exit status");
        verb.add_option("--buffering", explore_.buffering,
                        "Whether standard sends buffer: always, never or any");
        verb.add_option("--allow", explore_.allowed,
                        "Make a misuse a warning: CHECK, or CHECK@FILE:LINE; may be repeated")
            ->allow_extra_args(false);
        verb.add_option("--stall", explore_.stall_seconds,
                        "Seconds that a thread may hold up others (4)");
        verb.add_option("--timeout", explore_.timeout_seconds,
                        "Seconds that one run may take (300)");
        verb.add_option("--shard", explore_.shard,
                        "I/N: make only the I-th of N parts of the search, from 1");
        add_search_options(verb, explore_.search);
        add_name(verb, explore_.search.output);
    }

    void add_new() {
        new_.command = program_;
        CLI::App& verb = add_verb(
            "new",
            "Keep a failure as a case in ./repro: new NAME --from FILE, or --report FILE -- "
            "COMMAND...",
            [this] { return new_case(new_, json_); }, true);
        verb.add_option("name", new_.name, "The case's name")->required();
        CLI::Option* report = verb.add_option("--report", new_.report,
                                              "The report of the command's failure, on any MPI");
        verb.add_option("--from", new_.from, "The failing schedule")->excludes(report);
        for (CLI::Option* option : add_repeat_options(verb, new_.runs, new_.timeout_seconds))
            option->needs(report);
    }

    static std::array<CLI::Option*, 2> add_repeat_options(CLI::App& verb, std::uint64_t& runs,
                                                          double& timeout_seconds) {
        return {verb.add_option("--runs", runs, "How often to run the command")
                    ->check(whole_number & above_zero)
                    ->capture_default_str(),
                verb.add_option("--timeout", timeout_seconds, "Seconds that one run may take")
                    ->check(above_zero)
                    ->capture_default_str()};
    }

    void add_triage() {
        add_verb("triage", "Read a pasted report, and name the nearest known cases: triage FILE",
                 [this] { return triage(triaged_file_, json_); })
            .add_option("file", triaged_file_, "The report or log; - for standard input")
            ->required();
    }

    void add_watch() {
        watch_.options.command = program_;
        CLI::App& verb = add_verb(
            "watch", "Capture and group any command's failures: watch [OPTION...] -- COMMAND...",
            [this] { return watch(watch_, json_); }, true);
        add_repeat_options(verb, watch_.runs, watch_.options.timeout_seconds);
        verb.add_flag_callback(
            "--no-trace", [this] { watch_.options.trace = false; },
            "Read only the command's output and exit status");
        add_output_options(verb, watch_.output);
        add_name(verb, watch_.output);
    }

    void add_bisect() {
        bisect_.command = program_;
        CLI::App& verb = add_verb(
            "bisect",
            "Find the commit that brought a failure: bisect --good REV --bad REV -- COMMAND...",
            [this] { return cli::bisect(bisect_, json_); }, true);
        verb.add_option("--good", bisect_.good, "A commit without the failure")->required();
        verb.add_option("--bad", bisect_.bad, "A commit with it")->required();
        verb.add_option("--build", bisect_.build, "Shell command that builds each commit");
        add_repeat_options(verb, bisect_.runs_max, bisect_.timeout_seconds);
    }

    void add_replay() {
        replay_.command = program_;
        CLI::App& verb = add_verb(
            "replay", "Run one saved schedule: replay FILE [-- PROGRAM [ARG...]]",
            [this] { return replay(replay_, json_); }, true);
        verb.add_option("file", replay_.file, "The schedule")->required();
        verb.add_flag("--gdb", replay_.gdb, "Open gdb at the failure");
        add_in_place(verb, replay_.in_place);
        add_output_options(verb, replay_.output);
        add_name(verb, replay_.output);
    }

    CLI::App app_{"Makes a rare MPI failure happen, the same way every time.", "mpirepro"};
    std::vector<std::string> program_; // what follows --
    std::function<ExitStatus()> action_;
    bool takes_program_ = false;
    bool json_ = false;
    RunArguments run_;
    ExploreArguments explore_;
    ReplayArguments replay_;
    NewArguments new_;
    std::filesystem::path triaged_file_;
    WatchArguments watch_;
    BisectOptions bisect_;
    ReportArguments report_;
};

int run_command_line(const std::vector<std::string>& words) {
    const auto dashes = std::ranges::find(words, "--");
    try {
        occupy_standard_descriptors();
        raise_descriptor_limit();
        clean_up_on_signals();
        // A file size limit then fails the write. Unlike SIG_IGN, no program inherits this.
        std::signal(SIGXFSZ, [](int /*signal*/) {});
        const int status = CommandLine({dashes + (dashes != words.end() ? 1 : 0), words.end()})
                               .execute({words.begin(), dashes});
        checked(std::fflush(stdout), "write to standard output");
        return status;
    } catch (const std::exception& error) {
        print_error_line(fmt::format("mpirepro: {}", text_of(error)));
        if (std::find(words.begin(), dashes, "--json") != dashes)
            print_error_json(text_of(error));
        return bad_usage;
    }
}

} // namespace
} // namespace mpirepro::cli

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape): only if printing fails
    return mpirepro::cli::run_command_line({arguments + 1, arguments + count});
}
