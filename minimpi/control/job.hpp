// What a launcher tells a rank, and what a rank tells its launcher.
#pragma once

#include <cstdint>

namespace minimpi::job {

// A process that finds none of these variables is a job of one rank.
inline constexpr const char* rank_variable = "MINIMPI_RANK";
inline constexpr const char* size_variable = "MINIMPI_SIZE";
// Optional: which of the job's programs this rank runs, from 0.
inline constexpr const char* program_variable = "MINIMPI_APPNUM";
// An inherited, empty memfd. Every rank gives it the same length and maps it in MPI_Init.
inline constexpr const char* segment_variable = "MINIMPI_SEGMENT_FD";
// Optional: an inherited pipe that takes one Notice a write.
inline constexpr const char* notice_variable = "MINIMPI_NOTICE_FD";
// Optional: a folder that is read in place of /sys.
inline constexpr const char* sysfs_variable = "MINIMPI_SYSFS";
// Optional, and the user's: 0 keeps ranks from copying straight between each other's memory.
inline constexpr const char* direct_copy_variable = "MINIMPI_DIRECT_COPY";

// Every library of the standard ABI has this name.
inline constexpr const char* library_name = "libmpi_abi.so.1";
// Beside it, and built from tools/rpath_filter.cpp.
inline constexpr const char* rpath_filter_name = "libminimpi_rpath_filter.so";

inline constexpr int ranks_max = 1024;

struct Notice {
    enum class Event : std::int32_t { initialized, finalized, aborted };
    Event event;
    std::int32_t rank;
    std::int32_t abort_code;
};

} // namespace minimpi::job
