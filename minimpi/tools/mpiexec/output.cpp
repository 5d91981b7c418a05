// Splits output into lines, labels them and writes them.
#include "tools/mpiexec/output.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <poll.h>
#include <unistd.h>

namespace minimpi::launcher {
namespace {

constexpr std::size_t line_bytes_max = 1 << 20;
constexpr std::size_t pipe_capacity = 1 << 16;
constexpr std::chrono::milliseconds prompt_delay{200};
// stdio cuts a line wherever its buffer fills, and sends the rest only with the next buffer.
constexpr std::size_t stdio_buffer_bytes = 4096;
constexpr std::chrono::seconds cut_line_delay{60};

} // namespace

void Sink::write(const std::string& label, std::string_view text) {
    if (text.empty())
        return;
    std::string labelled;
    if (line_open_ && label != last_label_) {
        labelled = "\n";
        line_open_ = false;
    }
    last_label_ = label;
    while (!text.empty()) {
        const auto line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
        if (!line_open_)
            labelled += label;
        labelled += line;
        line_open_ = !line.ends_with('\n');
        text.remove_prefix(line.size());
    }
    write_bytes(labelled);
}

// A writable pipe takes PIPE_BUF bytes without blocking, so a stalled reader cannot hide a signal.
void Sink::write_bytes(std::string_view bytes) {
    while (!bytes.empty() && error_ == 0) {
        std::array<pollfd, 2> watched{{{descriptor_, POLLOUT}, {stop_, POLLIN}}};
        if (poll(watched.data(), watched.size(), -1) < 0)
            continue;
        if (watched[0].revents == 0)
            return;
        const auto written =
            ::write(descriptor_, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
        if (written >= 0)
            bytes.remove_prefix(written);
        else if (errno != EAGAIN && errno != EINTR)
            error_ = errno;
    }
}

bool Stream::forward() {
    std::array<char, pipe_capacity> buffer;
    const auto count = read(pipe_, buffer.data(), buffer.size());
    if (count < 0)
        return false;
    // Closing hands a broken pipe on to the rank, as in `mpiexec.minimpi program | head`.
    if (count == 0 || sink_->error() != 0) {
        flush();
        close(pipe_);
        pipe_ = -1;
        return false;
    }
    std::string_view text(buffer.data(), count);
    if (const auto newline = text.rfind('\n'); newline != std::string_view::npos) {
        unfinished_ += text.substr(0, newline + 1);
        text.remove_prefix(newline + 1);
        flush();
    }
    unfinished_ += text;
    if (unfinished_.size() >= line_bytes_max)
        flush();
    if (!unfinished_.empty()) {
        const bool cut = count % stdio_buffer_bytes == 0;
        flush_time_ = std::min(flush_time_, Clock::now() + (cut ? cut_line_delay : prompt_delay));
    }
    return true;
}

void Stream::flush() {
    sink_->write(label_, unfinished_);
    unfinished_.clear();
    flush_time_ = never;
}

} // namespace minimpi::launcher
