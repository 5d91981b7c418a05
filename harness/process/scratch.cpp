// A temporary folder that goes away however the harness ends.
#include "process/scratch.hpp"

#include "base/draft.hpp"

#include <sys/stat.h>

namespace mpirepro {
namespace {

// Unlike with mkdtemp, the janitor knows the name before the folder exists.
std::filesystem::path name_for_scratch() {
    std::error_code error;
    const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
    if (error)
        throw std::system_error(error, "cannot use the folder that TMPDIR names");
    return absolute(parent) / ("mpirepro-" + unique_word());
}

} // namespace

Scratch::Scratch() : folder_(name_for_scratch()), janitor_({folder_}) {
    checked(mkdir(folder_.c_str(), S_IRWXU), "create the temporary folder " + folder_.string());
}

} // namespace mpirepro
