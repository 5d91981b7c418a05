// Keeps the attached ranges in order, and looks transfers up in them.
#include "rma/attachments.hpp"

#include "datatype/runs.hpp"

namespace minimpi::rma {

void Attachments::attach(const void* base, std::int64_t bytes) {
    require(bytes >= 0, MPI_ERR_SIZE, "the size is negative");
    require(base != nullptr || bytes == 0, MPI_ERR_BASE, "the base is null");
    const auto start = reinterpret_cast<std::uintptr_t>(base);
    if (bytes == 0) {
        empty_ones_.insert(start);
        return;
    }
    const auto after = ends_.lower_bound(start + bytes);
    require(after == ends_.begin() || std::prev(after)->second <= start, MPI_ERR_RMA_ATTACH,
            "the memory overlaps some that is attached to the window already");
    ends_.emplace(start, start + bytes);
}

void Attachments::detach(const void* base) {
    const auto start = reinterpret_cast<std::uintptr_t>(base);
    if (empty_ones_.extract(start).empty())
        require(ends_.erase(start) == 1, MPI_ERR_BASE, "no memory is attached at that address");
}

bool Attachments::cover(const void* first, std::int64_t bytes) const {
    auto reached = reinterpret_cast<std::uintptr_t>(first);
    const std::uintptr_t end = reached + bytes;
    auto range = ends_.upper_bound(reached);
    if (range == ends_.begin() || end < reached)
        return false;
    for (--range; range != ends_.end() && range->first <= reached && reached < end; ++range)
        reached = range->second;
    return reached >= end;
}

bool Attachments::hold(const Datatype& type, const void* buffer, std::int64_t count) const {
    const Footprint whole = footprint(type, count);
    if (cover(Datatype::displaced(buffer, whole.start), whole.bytes))
        return true;
    bool covered = true;
    datatype::for_each_run(type, buffer, count,
                           [&](const Datatype& basic, std::byte* first, std::int64_t length) {
                               covered = covered && cover(first, footprint(basic, length).bytes);
                           });
    return covered;
}

} // namespace minimpi::rma
