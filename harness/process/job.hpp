// A program, and the conditions under which it is run.
#pragma once

#include "process/shared_input.hpp"
#include "process/writes_elsewhere.hpp"
#include "schedule/settings.hpp"

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace mpirepro {

// What a case of minimpi's own changes about the machine. Empty paths change nothing.
struct Platform {
    std::filesystem::path library_folder; // holds the libmpi_abi to use
    std::filesystem::path sysfs;
    std::filesystem::path temporary_seed; // what TMPDIR holds when a run starts
    bool strict_alignment = false;
};

struct Job {
    Settings settings;
    std::filesystem::path directory = std::filesystem::current_path();
    Platform platform;
    std::shared_ptr<SharedInput> input = std::make_shared<SharedInput>("");
    bool in_place = false; // runs write to the real working directory
    std::shared_ptr<WritesElsewhere> writes_elsewhere = std::make_shared<WritesElsewhere>();
};

// The job is beyond the harness's control, so there is no verdict. The text says what to do.
class CannotTell : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace mpirepro
