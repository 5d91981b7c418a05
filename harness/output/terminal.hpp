// Text for a person: colour and progress on a terminal only.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mpirepro {

enum class Tone : std::uint8_t { good, bad, unsure };
std::string in_colour(Tone tone, std::string_view text);

// These print a line to standard output and standard error, in which a CI runner sees no command.
void print_line(std::string_view text);
void print_error_line(std::string_view text);

// What `print` would have sent through print_line, without colour.
std::string captured(const std::function<void()>& print);

// From now on print_line keeps its lines, without colour, for the JSON object to carry.
void hold_text();
// What was kept. Lines go to standard output again.
std::optional<std::string> release_text();

// Prints rows with aligned columns.
void print_table(std::string_view indent, const std::vector<std::vector<std::string>>& rows);

// One line on standard error that rewrites itself, and is wiped at the end.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(std::uint64_t count, std::string_view things = "schedules");

private:
    bool on_terminal_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point last_shown_ = start_;
};

} // namespace mpirepro
