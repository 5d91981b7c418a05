// Carries the ranks' output to the launcher's own, in whole lines.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace minimpi::launcher {

using Clock = std::chrono::steady_clock;
inline constexpr Clock::time_point never = Clock::time_point::max();

// The launcher's standard output or standard error.
class Sink {
public:
    // Once `stop_descriptor` is readable, text that the reader does not take at once is dropped.
    Sink(int descriptor, int stop_descriptor) : descriptor_(descriptor), stop_(stop_descriptor) {}

    // Puts `label` before each line. A labelled line never continues one with another label.
    void write(const std::string& label, std::string_view text);
    // The errno of the write that failed, or 0.
    int error() const { return error_; }

private:
    void write_bytes(std::string_view bytes);

    int descriptor_;
    int stop_;
    int error_ = 0;
    bool line_open_ = false;
    std::string last_label_;
};

// One rank's standard output or standard error.
class Stream {
public:
    Stream(int pipe, Sink& sink, std::string label)
        : pipe_(pipe), sink_(&sink), label_(std::move(label)) {}

    // Negative once closed.
    int descriptor() const { return pipe_; }
    // When the unfinished line is to be shown as it is: it may be a prompt.
    Clock::time_point flush_time() const { return flush_time_; }
    // Reads once, and returns whether there was anything.
    bool forward();
    void flush();

private:
    int pipe_;
    Sink* sink_;
    std::string label_;
    std::string unfinished_;
    Clock::time_point flush_time_ = never;
};

} // namespace minimpi::launcher
