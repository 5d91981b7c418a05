// What a rank hears from its launcher, and what it says in return.
#include "core/process.hpp"

#include "core/error.hpp"

#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <mpi.h>
#include <unistd.h>

namespace minimpi {
namespace {

int job_variable(const char* name, int least, int most, int if_absent) {
    const char* text = std::getenv(name);
    if (!text)
        return if_absent;
    const char* end = text + std::strlen(text);
    int value = 0;
    const auto parsed = std::from_chars(text, end, value);
    if (parsed.ec != std::errc{} || parsed.ptr != end || value < least || value > most)
        fail(MPI_ERR_OTHER, "%s is \"%s\", not a number from %d to %d", name, text, least, most);
    return value;
}

} // namespace

void read_job_variables() {
    process.size = job_variable(job::size_variable, 1, job::ranks_max, 1);
    process.rank = job_variable(job::rank_variable, 0, process.size - 1, 0);
    process.program = job_variable(job::program_variable, 0, job::ranks_max - 1, 0);
    process.segment_fd = job_variable(job::segment_variable, 0, INT_MAX, -1);
    process.notice_fd = job_variable(job::notice_variable, 0, INT_MAX, -1);
    process.copies_directly = job_variable(job::direct_copy_variable, 0, 1, 1) == 1;
    if (process.size > 1 && process.segment_fd < 0)
        fail(MPI_ERR_OTHER, "a job of %d ranks needs %s: start it with mpiexec.minimpi",
             process.size, job::segment_variable);
}

void notify_launcher(job::Notice::Event event, int abort_code) {
    if (process.notice_fd < 0)
        return;
    const job::Notice notice{event, process.rank, abort_code};
    while (write(process.notice_fd, &notice, sizeof notice) < 0 && errno == EINTR) {
    }
}

} // namespace minimpi
