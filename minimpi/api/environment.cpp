// The clock, versions and the host's name.
#include "api/entry.hpp"

#include <cstdio>
#include <ctime>
#include <sys/utsname.h>

using namespace minimpi;

namespace {

double read_clock_seconds(api::Site site, int (*read)(clockid_t, timespec*)) {
    const api::Visit visit(site);
    timespec time{};
    read(CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// Every text here is shorter than the room that the standard demands for it.
void copy_text_out(const char* text, char* destination, std::size_t room, int* length) {
    api::out(length) = std::snprintf(&api::out(destination), room, "%s", text);
}

} // namespace

MINIMPI_EXPORT(Wtime);
double PMPI_Wtime() {
    return read_clock_seconds(MINIMPI_HERE, clock_gettime);
}

MINIMPI_EXPORT(Wtick);
double PMPI_Wtick() {
    return read_clock_seconds(MINIMPI_HERE, clock_getres);
}

// The standard has it do nothing: it exists for profiling libraries to replace.
MINIMPI_EXPORT(Pcontrol);
int PMPI_Pcontrol(const int, ...) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [] {});
}

MINIMPI_EXPORT(Get_processor_name);
int PMPI_Get_processor_name(char* name, int* resultlen) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        utsname system{};
        uname(&system);
        copy_text_out(system.nodename, name, MPI_MAX_PROCESSOR_NAME, resultlen);
    });
}

MINIMPI_EXPORT(Get_version);
int PMPI_Get_version(int* version, int* subversion) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        api::out(version) = MPI_VERSION;
        api::out(subversion) = MPI_SUBVERSION;
    });
}

MINIMPI_EXPORT(Abi_get_version);
int PMPI_Abi_get_version(int* abi_major, int* abi_minor) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        api::out(abi_major) = MPI_ABI_VERSION;
        api::out(abi_minor) = MPI_ABI_SUBVERSION;
    });
}

MINIMPI_EXPORT(Get_library_version);
int PMPI_Get_library_version(char* version, int* resultlen) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] {
        copy_text_out("minimpi " MINIMPI_VERSION, version, MPI_MAX_LIBRARY_VERSION_STRING,
                      resultlen);
    });
}
