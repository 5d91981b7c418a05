// The standard input that every run of a job gets.
#pragma once

#include <mutex>
#include <optional>
#include <string>

namespace mpirepro {

class SharedInput {
public:
    // Our own standard input. It is read only when a run asks for it: a terminal, or a pipe that
    // nobody closes, must not hold up a program that never reads.
    SharedInput() = default;
    explicit SharedInput(std::string content) : content_(std::move(content)) {}

    // Null until it has been fetched.
    const std::string* content();
    void fetch();

private:
    std::mutex mutex_;
    std::optional<std::string> content_;
};

} // namespace mpirepro
