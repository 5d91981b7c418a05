// Handles as integers. A predefined handle is its own integer, and others are numbered on demand.
#include "api/entry.hpp"

#include <map>
#include <vector>

using namespace minimpi;

namespace {

// An address keeps its number when a later object reuses it, which bounds the table.
struct HandleNumbers {
    std::map<void*, int> number_of;
    std::vector<void*> handles;
};

HandleNumbers& handle_numbers() {
    static auto* const numbers = new HandleNumbers;
    return *numbers;
}

constexpr int first_handle_number = predefined_handles;

int number_for_handle(api::Site site, void* handle) {
    const api::Visit visit(site);
    if (is_predefined(handle))
        return static_cast<int>(reinterpret_cast<std::uintptr_t>(handle));
    const Locked locked;
    auto& [number_of, handles] = handle_numbers();
    const auto [entry, is_new] =
        number_of.emplace(handle, first_handle_number + static_cast<int>(handles.size()));
    if (is_new)
        handles.push_back(handle);
    return entry->second;
}

// An unknown number gives a handle that every call refuses.
void* handle_for_number(api::Site site, int number) {
    const api::Visit visit(site);
    if (number < first_handle_number) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return number < 0 ? nullptr : reinterpret_cast<void*>(static_cast<std::uintptr_t>(number));
    const Locked locked;
    const auto& handles = handle_numbers().handles;
    const int index = number - first_handle_number;
    return index < std::ssize(handles) ? handles[index] : nullptr;
}

} // namespace

#define MINIMPI_CONVERSIONS(Name, Handle)                                                          \
    MINIMPI_EXPORT(Name##_toint);                                                                  \
    int PMPI_##Name##_toint(Handle handle) {                                                       \
        return number_for_handle(MINIMPI_HERE, handle);                                            \
    }                                                                                              \
    MINIMPI_EXPORT(Name##_fromint);                                                                \
    Handle PMPI_##Name##_fromint(int number) {                                                     \
        return static_cast<Handle>(handle_for_number(MINIMPI_HERE, number));                       \
    }

MINIMPI_CONVERSIONS(Comm, MPI_Comm)
MINIMPI_CONVERSIONS(Errhandler, MPI_Errhandler)
MINIMPI_CONVERSIONS(File, MPI_File)
MINIMPI_CONVERSIONS(Group, MPI_Group)
MINIMPI_CONVERSIONS(Info, MPI_Info)
MINIMPI_CONVERSIONS(Message, MPI_Message)
MINIMPI_CONVERSIONS(Op, MPI_Op)
MINIMPI_CONVERSIONS(Request, MPI_Request)
MINIMPI_CONVERSIONS(Session, MPI_Session)
MINIMPI_CONVERSIONS(Type, MPI_Datatype)
MINIMPI_CONVERSIONS(Win, MPI_Win)
