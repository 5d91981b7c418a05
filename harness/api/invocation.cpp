// One call of the mpirepro program.
#include "api/invocation.hpp"

#include "base/streams.hpp"
#include "process/child.hpp"
#include "report/quoting.hpp"

#include <csignal>
#include <dlfcn.h>
#include <fmt/core.h>

namespace mpirepro::api {
namespace {

std::filesystem::path program_beside_this_library() {
    Dl_info library{};
    dladdr(reinterpret_cast<const void*>(&program_beside_this_library), &library);
    std::error_code reported_by_the_first_call;
    return std::filesystem::canonical(library.dli_fname, reported_by_the_first_call)
               .parent_path()
               .parent_path() /
           "bin/mpirepro";
}

// Found at load time: the loader may know this library by a path from the working directory.
const std::filesystem::path mpirepro_program = program_beside_this_library();

// Ignored and blocked signals outlive exec.
int part_from_the_caller() {
    for (int signal = 1; signal < NSIG; ++signal)
        std::signal(signal, SIG_DFL);
    const sigset_t none{};
    sigprocmask(SIG_SETMASK, &none, nullptr);
    return 0;
}

} // namespace

Invocation::Invocation(const std::string& verb, Context context)
    : context_(std::move(context)), words_{mpirepro_program, verb} {
    context_.directory = context_.directory.empty() ? std::filesystem::current_path()
                                                    : std::filesystem::absolute(context_.directory);
    if (!std::filesystem::is_directory(context_.directory))
        throw Error("there is no folder " + context_.directory.string());
    add_flag("--in-place", context_.in_place);
}

void Invocation::add_flag(const std::string& name, bool is_set) {
    if (is_set)
        words_.push_back(name);
}

// As one word, a value that starts with a dash stays a value.
void Invocation::add_option(const std::string& name, const std::string& value) {
    add_flag(name + "=" + value, !value.empty());
}

void Invocation::add_option(const std::string& name, const std::optional<Seconds>& value) {
    add_option(name, value ? fmt::format("{}", value->count()) : "");
}

void Invocation::add_operand(const std::string& operand) {
    words_.push_back(operand.starts_with('-') ? "./" + operand : operand);
}

void Invocation::add_program(const Command& command) {
    add_flag("--", !command.empty());
    words_.insert(words_.end(), command.begin(), command.end());
}

Answer Invocation::run(const std::string& input) const try {
    if (access(mpirepro_program.c_str(), X_OK) != 0)
        throw Error(fmt::format("there is no program {}. The API's library has to stay in the "
                                "tree that it was built or installed in",
                                mpirepro_program.string()));
    // Unlike pipes, these need no reader while the child runs, and raise no SIGPIPE in the caller.
    const Descriptor input_file = file_in_memory(input);
    const Descriptor output = file_in_memory();
    const Descriptor errors = file_in_memory();
    Launch launch{.command = words_,
                  .directory = context_.directory,
                  .input = input_file.get(),
                  .output = output.get(),
                  .error = errors.get(),
                  .ends_with_us = true,
                  .prepare = part_from_the_caller};
    launch.command.insert(launch.command.begin() + 2, "--json");
    for (const auto& [name, value] : context_.environment)
        launch.environment[name] = value;
    // The status is lost to a caller that reaps or ignores its children, so the answer decides.
    const int status = Child(launch).wait();
    Answer answer{content_of(output), printable(content_of(errors))};
    if (answer.json.empty())
        throw Error(fmt::format("{} ended with {} and no answer\n{}", text(),
                                describe_status(status), answer.remarks));
    return answer;
} catch (const std::runtime_error& error) {
    throw Error(error.what());
}

std::string Invocation::text() const {
    Command words;
    for (const auto& [name, value] : context_.environment)
        words.push_back(fmt::format("{}={}", name, value));
    if (!words.empty())
        words.insert(words.begin(), "env");
    words.insert(words.end(), words_.begin(), words_.end());
    return printable(
        fmt::format("{} && {}", shell_command({"cd", context_.directory}), shell_command(words)));
}

} // namespace mpirepro::api
