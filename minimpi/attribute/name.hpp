// The name that a program gives a communicator, datatype or window.
#pragma once

#include <string>
#include <string_view>

namespace minimpi {

// What MPI_..._set_name keeps: no trailing spaces, and no more than fits. Fails for null.
std::string object_name_from(const char* given);
// How every MPI_..._get_name returns its answer. Checks both pointers.
void write_object_name(std::string_view name, char* destination, int* length);

} // namespace minimpi
