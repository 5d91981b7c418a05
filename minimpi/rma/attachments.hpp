// The memory that this rank has attached to a dynamic window.
#pragma once

#include "datatype/datatype.hpp"

#include <map>
#include <set>

namespace minimpi::rma {

class Attachments {
public:
    void attach(const void* base, std::int64_t bytes);
    void detach(const void* base);
    // Whether all the data of these elements are attached; the gaps between them need not be.
    bool hold(const Datatype& type, const void* buffer, std::int64_t count) const;

private:
    bool cover(const void* first, std::int64_t bytes) const;

    std::map<std::uintptr_t, std::uintptr_t> ends_; // by start; none is empty, and none overlap
    std::multiset<std::uintptr_t> empty_ones_;
};

} // namespace minimpi::rma
