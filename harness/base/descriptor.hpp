// An owned file descriptor.
#pragma once

#include <cerrno>
#include <string>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace mpirepro {

// Passes on the result of a system call, or throws with errno's text.
template <typename Result>
Result checked(Result result, const std::string& action) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), "cannot " + action);
    return result;
}

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0)
            close(number_);
    }

    int get() const { return number_; }

private:
    int number_ = -1;
};

} // namespace mpirepro
