// Runs shell commands in a scratch folder, with the build's tools on the PATH.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/wait.h>

namespace minimpi::testing {

struct ShellResult {
    int status;
    std::string output; // standard output and standard error
    bool says(std::string_view text) const { return output.find(text) != std::string::npos; }
};

// Scripts find the build folder in $BUILD, and the tests' source folder in $TESTS.
class Shell {
public:
    Shell() {
        std::string name = std::filesystem::temp_directory_path() / "minimpi test-XXXXXX";
        if (mkdtemp(name.data()) == nullptr)
            throw std::runtime_error("cannot make " + name);
        folder_ = name;
    }
    Shell(const Shell&) = delete;
    ~Shell() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    const std::filesystem::path& folder() const { return folder_; }

    ShellResult run(const std::string& script) const {
        setenv("BUILD", MINIMPI_BUILD_DIR, 1);
        setenv("TESTS", MINIMPI_TESTS_DIR, 1);
        setenv("CMAKE", MINIMPI_CMAKE, 1);
        setenv("FOLDER", folder_.c_str(), 1);
        setenv("SCRIPT", script.c_str(), 1);
        FILE* const pipe = popen(
            R"(cd "$FOLDER" && PATH="$BUILD/bin:$PATH" timeout 240 sh -c "$SCRIPT" 2>&1 </dev/null)",
            "r");
        if (pipe == nullptr)
            throw std::runtime_error("cannot start a shell");
        std::string output;
        std::array<char, 4096> buffer{};
        while (const auto count = std::fread(buffer.data(), 1, buffer.size(), pipe))
            output.append(buffer.data(), count);
        const int wait_status = pclose(pipe);
        return {WEXITSTATUS(wait_status), output};
    }

private:
    std::filesystem::path folder_;
};

} // namespace minimpi::testing
