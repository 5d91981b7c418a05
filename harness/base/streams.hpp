// Pipes, sockets and nameless files, for talking to other processes. None outlives an exec.
#pragma once

#include "base/descriptor.hpp"

#include <string_view>

namespace mpirepro {

// Of a pipe, the reader and then the writer.
using Ends = std::pair<Descriptor, Descriptor>;
Ends open_pipe();
Ends open_socket_pair(int type);

Descriptor open_null_device();

// Its position is at the start.
Descriptor file_in_memory(std::string_view content = "");
// All of a file, up to 1 GiB, whatever its position.
std::string content_of(const Descriptor& file);

// A closed standard descriptor would be handed out again, as some file of ours.
void occupy_standard_descriptors();

} // namespace mpirepro
