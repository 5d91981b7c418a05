// A sandbox with the programs of fixtures/files/, for the tests of what a run sees.
#pragma once

#include "support.hpp"

namespace mpirepro::testing {

class FilesSandbox : public Sandbox {
public:
    static std::string fixture(const std::string& name) {
        return text_of(source_folder / "fixtures/files" / name);
    }

    void build(const std::string& name, std::string_view flags = "") const {
        compile(name, fixture(name), flags);
    }

    void write_script(const std::string& name, const std::string& body) const {
        write(name, "#!/bin/sh\n" + body + "\n");
        std::filesystem::permissions(folder() / name, std::filesystem::perms::owner_all);
    }

    // Runs a script in which `explore` makes a short search, and checks its exit status.
    Json search(int status, const std::string& script) const {
        const CommandResult result =
            run("explore() { $LAUNCHER mpirepro explore --json --schedules \"${RUNS:-4}\" "
                "--out \"$FOLDER/results\" --jobs \"${JOBS:-1}\" \"$@\"; }\n" +
                script);
        CAPTURE(script, result);
        REQUIRE(result.status == status);
        return result.json();
    }

    void expect_pass(const std::string& script) const {
        const Json result = search(0, script);
        CHECK(result["verdict"] == "pass");
    }

    void expect_unknown(const std::string& script, const std::string& remedy) const {
        const std::string reason = search(125, script)["reason"];
        CAPTURE(reason, remedy);
        CHECK(contains(reason, remedy));
    }
};

} // namespace mpirepro::testing
