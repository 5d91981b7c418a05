// Descriptors that a signal handler or a forked child must find, and so without a lock.
#pragma once

#include <array>
#include <atomic>

namespace mpirepro {

// It holds 1,024 descriptors above 0, and passes over further ones.
class DescriptorTable {
public:
    void add(int descriptor) { replace(0, descriptor); }
    void remove(int descriptor) { replace(descriptor, 0); }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (const std::atomic<int>& entry : entries_)
            if (const int descriptor = entry; descriptor != 0)
                visit(descriptor);
    }

private:
    void replace(int old_value, int new_value) {
        for (std::atomic<int>& entry : entries_)
            if (int expected = old_value; entry.compare_exchange_strong(expected, new_value))
                return;
    }

    std::array<std::atomic<int>, 1024> entries_{};
};

} // namespace mpirepro
