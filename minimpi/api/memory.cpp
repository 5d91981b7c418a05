// MPI_Alloc_mem and MPI_Free_mem. The memory is the C library's.
#include "api/entry.hpp"
#include "info/info.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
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

std::size_t alignment_asked_for(const Hints& hints) {
    std::size_t alignment = 0;
    if (const std::string* text = hints.find("mpi_minimum_memory_alignment")) {
        std::from_chars(text->data(), text->data() + text->size(), alignment);
        if (!std::has_single_bit(alignment))
            fail(MPI_ERR_INFO_VALUE, "the alignment \"%s\" is not a power of two", text->c_str());
    }
    return std::max(alignment, alignof(std::max_align_t));
}

} // namespace

MINIMPI_EXPORT(Alloc_mem);
int PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void* baseptr) {
    return api::call(MINIMPI_HERE, nullptr, [&] {
        require(size >= 0, MPI_ERR_SIZE, "the size is negative");
        require(baseptr != nullptr, MPI_ERR_ARG, "a pointer argument is null");
        void* block = nullptr;
        if (posix_memalign(&block, alignment_asked_for(hints_from(info)), size) != 0)
            fail(MPI_ERR_NO_MEM, "cannot allocate %td bytes", size);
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
