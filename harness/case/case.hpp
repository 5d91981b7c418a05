// A failure that is kept as a regression test: one folder with a case.toml.
#pragma once

#include "process/job.hpp"
#include "schedule/schedule.hpp"

#include <map>

namespace mpirepro {

// One of the crashes in a report, or one that case.toml states because there is no report.
struct ExpectedFailure {
    std::optional<Signature> reported; // as the report has it
    Signature expected;                // with what case.toml adds or changes
    std::string because;
    bool is_jump = false; // to the address, not a load or store at it
};

// A job that runs first, and leaves files in TMPDIR for every later run.
struct SetupJob {
    std::vector<std::string> arguments;
    int exit_status = 0;
};

// A bug of a real MPI, which defect.patch puts back into minimpi.
struct Defect {
    std::vector<ExpectedFailure> failures;
    std::map<std::string, std::string> functions; // from the expected stacks' names to minimpi's
    std::vector<std::string> output;              // each shows once for every expected failure
    std::vector<std::string> platform_differences;
    std::optional<SetupJob> setup;
    std::uint64_t schedules = 2'000; // within which the search must find it
};

// A reported failure of any MPI, which only repeated runs of a command can bring back.
struct Statistical {
    Signature reported;
    std::uint64_t runs = 0;
};

struct Case {
    std::string name;
    std::filesystem::path folder;
    std::string title;
    Job job; // with a defect, the command holds only the arguments: see job_of
    std::uint64_t fixed_schedules = 0;
    std::optional<Defect> defect;
    std::optional<Schedule> schedule; // of a user's case: the failure as it was found
    std::optional<Statistical> statistical;
};

// Throws std::runtime_error, naming the file and the cause.
Case load_case(const std::filesystem::path& folder);

// Makes the folder of a user's case, which must not exist.
void create_case(const std::filesystem::path& folder, Schedule schedule);
void create_statistical_case(const std::filesystem::path& folder,
                             const std::filesystem::path& report_file, const Job& job,
                             std::uint64_t runs);

} // namespace mpirepro
