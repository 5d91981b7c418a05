// MPI_Alloc_mem and MPI_Free_mem. The memory is the C library's.
#include "api/entry.hpp"
#include "rma/allocation.hpp"

#include <cstdlib>
#include <cstring>
#include <set>

using namespace minimpi;

namespace {

// Never destructed: a program's exit handlers may still free memory.
std::set<void*>& memory_handed_out() {
    static auto* const blocks = new std::set<void*>;
    return *blocks;
}

} // namespace

MINIMPI_EXPORT(Alloc_mem);
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void* baseptr) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require(baseptr != nullptr, MPI_ERR_ARG, "a pointer argument is null");
        void* block = rma::allocate_memory(size, hints_from(info));
        memory_handed_out().insert(block);
        std::memcpy(baseptr, static_cast<const void*>(&block), sizeof block);
    });
}

MINIMPI_EXPORT(Free_mem);
int PMPI_Free_mem(void* base) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require(memory_handed_out().erase(base) != 0 || base == nullptr, MPI_ERR_BASE,
                "the memory is not from MPI_Alloc_mem, or was freed");
        std::free(base);
    });
}
