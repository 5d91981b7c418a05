// What to tell a person about an exception.
#pragma once

#include <new>
#include <string>
#include <system_error>

namespace mpirepro {

// The standard library's own words for a shortage name neither the resource nor its limit.
inline std::string text_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return "out of memory. Raise the limit (ulimit -v), or lower --jobs";
    const auto* of_system = dynamic_cast<const std::system_error*>(&error);
    const std::error_code code = of_system != nullptr ? of_system->code() : std::error_code{};
    if (code == std::errc::resource_unavailable_try_again)
        return "cannot start a thread or process, for want of memory or of processes. Raise the "
               "limits (ulimit -v, ulimit -u), or lower --jobs";
    return error.what() + std::string(code == std::errc::too_many_files_open
                                          ? ". Raise the limit (ulimit -n), or lower --jobs"
                                          : "");
}

} // namespace mpirepro
