// Runs the build's commands as a user would, in a scratch folder that has a space in its name.
#pragma once

#include "catch.hpp"
#include "shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace mpirepro::testing {

using Json = nlohmann::json;

inline const std::filesystem::path source_folder = MPIREPRO_SOURCE_DIR;
inline const std::filesystem::path build_folder = MINIMPI_BUILD_DIR;

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline std::string text_of(const std::filesystem::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream)
        throw std::runtime_error("cannot read " + file.string());
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

// The text as one word of a shell command.
inline std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char letter : text)
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return word + "'";
}

// A program of fixtures/programs/, such as "eager_ring" or "eager_ring-fixed", as a shell word.
inline std::string sample(const std::string& name) {
    return shell_word(build_folder / "tests/samples" / name);
}

struct CommandResult {
    int status;
    std::string out;
    std::string err;

    // Throws unless standard output is one JSON value and nothing else.
    Json json() const { return Json::parse(out); }
};

// For CAPTURE and INFO.
inline std::ostream& operator<<(std::ostream& stream, const CommandResult& result) {
    return stream << "exit status " << result.status << "\nstdout:\n"
                  << result.out << "\nstderr:\n"
                  << result.err;
}

class Sandbox {
public:
    const std::filesystem::path& folder() const { return shell_.folder(); }

    // A script for sh, run in the folder with build/bin on the PATH, for at most four minutes.
    // It finds the build folder in $BUILD.
    CommandResult run(const std::string& script) const {
        const std::filesystem::path errors = folder() / ".stderr";
        auto result = shell_.run(fmt::format("exec 2>{}\n{}", shell_word(errors), script));
        return {result.status, std::move(result.output), text_of(errors)};
    }

    std::string read(const std::filesystem::path& name) const { return text_of(folder() / name); }

    void write(const std::filesystem::path& name, std::string_view text) const {
        std::filesystem::create_directories((folder() / name).parent_path());
        std::ofstream(folder() / name, std::ios::binary) << text;
    }

    // Writes NAME.c or NAME.cpp, and builds ./NAME from it with debug information.
    void compile(const std::filesystem::path& name, std::string_view source,
                 std::string_view flags = "") const {
        write(name, source);
        const auto result = run(fmt::format(
            "{} -g -pthread {} -o {} {}",
            name.extension() == ".c" ? "mpicc.minimpi" : "mpicxx.minimpi", shell_word(name),
            shell_word(std::filesystem::path(name).replace_extension()), flags));
        if (result.status != 0)
            throw std::runtime_error("cannot compile " + name.string() + ":\n" + result.err);
    }

private:
    minimpi::testing::Shell shell_;
};

} // namespace mpirepro::testing
