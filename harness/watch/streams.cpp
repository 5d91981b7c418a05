// The standard streams of a watched command.
#include "watch/streams.hpp"

#include "agent/run_block.hpp"
#include "base/streams.hpp"

#include <array>
#include <fcntl.h>
#include <fmt/core.h>
#include <tuple>

namespace mpirepro {
namespace {

constexpr std::size_t output_part_bytes = std::size_t{256} << 10U;
using PipeLoad = std::array<char, 1U << 16U>;

} // namespace

OutputPipe::OutputPipe() {
    std::tie(our_end_, command_end_) = open_pipe();
    fcntl(our_end_.get(), F_SETFL, O_NONBLOCK);
}

bool OutputPipe::read_some() {
    PipeLoad load;
    const ssize_t count = read(our_end_.get(), load.data(), load.size());
    if (count <= 0)
        return false;
    const std::string_view piece(load.data(), static_cast<std::size_t>(count));
    const std::size_t for_head = std::min(piece.size(), output_part_bytes - head_.size());
    bytes_seen_ += piece.size();
    head_ += piece.substr(0, for_head);
    if (tail_.size() > 4 * output_part_bytes)
        tail_.erase(0, tail_.size() - output_part_bytes);
    tail_ += piece.substr(for_head);
    return true;
}

std::string OutputPipe::text() const {
    if (tail_.size() <= output_part_bytes)
        return head_ + tail_;
    return fmt::format("{}\n[{} bytes left out]\n{}", head_, bytes_seen_ - 2 * output_part_bytes,
                       tail_.substr(tail_.size() - output_part_bytes));
}

InputPipe::InputPipe(RepeatedInput* input) : input_(input) {
    std::tie(command_end_, our_end_) = open_pipe();
    fcntl(our_end_.get(), F_SETFL, O_NONBLOCK);
    close_if_done();
}

pollfd InputPipe::awaited() const {
    if (our_end_.get() < 0 || bytes_sent_ < input_->content_.size())
        return {our_end_.get(), POLLOUT};
    return {STDIN_FILENO, POLLIN};
}

void InputPipe::advance() {
    std::string& content = input_->content_;
    if (bytes_sent_ < content.size()) {
        const ssize_t count =
            write(our_end_.get(), &content[bytes_sent_], content.size() - bytes_sent_);
        bytes_sent_ += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    } else {
        PipeLoad load;
        const ssize_t count = read(STDIN_FILENO, load.data(), load.size());
        // nohup leaves a standard input that cannot be read.
        input_->is_complete_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        content.append(load.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        if (content.size() > agent::input_bytes_max)
            throw std::runtime_error(
                fmt::format("standard input is longer than {} MiB. Let the command open a file",
                            agent::input_bytes_max >> 20U));
    }
    close_if_done();
}

void InputPipe::close_if_done() {
    if (input_ == nullptr || (input_->is_complete_ && bytes_sent_ == input_->content_.size()))
        our_end_ = Descriptor();
}

} // namespace mpirepro
