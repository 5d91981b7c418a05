// The standard streams of a watched command.
#pragma once

#include "base/descriptor.hpp"

#include <cstdint>
#include <poll.h>

namespace mpirepro {

// Takes any amount of output in bounded memory: its start and its end are kept.
class OutputPipe {
public:
    OutputPipe();

    int command_end() const { return command_end_.get(); }
    pollfd awaited() const { return {our_end_.get(), POLLIN}; }
    // Never blocks. False if nothing was there.
    bool read_some();

    std::uint64_t bytes_seen() const { return bytes_seen_; }
    std::string text() const;

private:
    Descriptor our_end_;
    Descriptor command_end_;
    std::string head_;
    std::string tail_;
    std::uint64_t bytes_seen_ = 0;
};

// Our standard input, remembered so that every run gets the same. It is read only as fast as a run
// takes it: a pipe that nobody closes must not hold up a command that never reads.
class RepeatedInput {
    friend class InputPipe;
    std::string content_;
    bool is_complete_ = isatty(STDIN_FILENO) != 0;
};

class InputPipe {
public:
    // Null gives an empty input.
    explicit InputPipe(RepeatedInput* input);

    int command_end() const { return command_end_.get(); }
    // When what this names has happened, `advance` does not block.
    pollfd awaited() const;
    void advance();

private:
    void close_if_done();

    RepeatedInput* input_;
    Descriptor our_end_;
    Descriptor command_end_; // stays open, so that no write raises SIGPIPE
    std::size_t bytes_sent_ = 0;
};

} // namespace mpirepro
