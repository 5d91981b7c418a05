// Takes names from the program, and gives them back.
#include "attribute/name.hpp"

#include "core/error.hpp"

#include <cstring>
#include <mpi.h>

namespace minimpi {

std::string object_name_from(const char* given) {
    require(given != nullptr, MPI_ERR_ARG, "the name is null");
    const std::string_view name(given, strnlen(given, MPI_MAX_OBJECT_NAME - 1));
    return std::string(name.substr(0, name.find_last_not_of(' ') + 1));
}

void write_object_name(std::string_view name, char* destination, int* length) {
    require(destination != nullptr && length != nullptr, MPI_ERR_ARG, "a pointer argument is null");
    *length = static_cast<int>(name.copy(destination, MPI_MAX_OBJECT_NAME - 1));
    destination[*length] = '\0';
}

} // namespace minimpi
