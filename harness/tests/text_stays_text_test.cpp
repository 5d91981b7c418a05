// Other people's text stays text in XML, JSON, annotations and commands; colour needs a terminal.
#include "report/quoting.hpp"
#include "subjects.hpp"

#include <re2/re2.h>

namespace mpirepro::testing {
namespace {

// Prints every byte and some markup, and then fails an assertion on line 9.
constexpr const char* noisy_program = R"(#include <assert.h>
    #include <mpi.h>
    #include <stdio.h>
    int main(void) {
        MPI_Init(0, 0);
        for (int byte = 0; byte < 256; byte++) putchar(byte);
        puts("\n]]></failure>&amp; \xef\xbf\xbf \xed\xa0\x80 \xc0\x80 caf\xc3\xa9\n::error::one\r::error::two ##[error]three %0A");
        fflush(stdout);
        assert(!"<b> & 100%, a::b");
    })";

const std::string awkward_name = "a&b<\"c' \xff\x1b $(touch x) ##[error]";

// The lines that GitHub's runner would take for commands.
std::vector<std::string> runner_commands_in(const std::string& output) {
    static const RE2 command(R"((?:^|[\n\r])([ \t]*::[^\n\r]*|[^\n\r]*##\[[^\n\r]*))", RE2::Latin1);
    std::vector<std::string> commands;
    std::string line;
    for (re2::StringPiece rest(output); RE2::FindAndConsume(&rest, command, &line);)
        commands.push_back(line);
    return commands;
}

struct NoisyFailure {
    NoisyFailure() {
        sandbox.write("src/a,b: 100%.c", noisy_program);
        REQUIRE(
            sandbox.run("mkdir out; cd out; mpicc.minimpi -g ../src/*.c -o ../" + program).status ==
            0);
    }

    Sandbox sandbox;
    std::string program = shell_word(awkward_name);
    std::string search(const std::string& options) const {
        return fmt::format("mpirepro explore -n 1 --out 'out/a\n::error::four' {} -- ./{}", options,
                           program);
    }
};

TEST_CASE_METHOD(NoisyFailure, "JUnit XML is well-formed and true for any bytes") {
    CHECK(sandbox.run(search("--junit direct.xml")).status == 1);
    CHECK(sandbox
              .run("mpirepro watch -- sh -c 'exit 125'; mpirepro watch -- true\n"
                   "mpirepro report . --junit new/merged.xml")
              .status == 0);
    const auto read = [&](const std::string& file, const std::string& path) {
        const CommandResult result =
            sandbox.run(fmt::format("xmllint --xpath 'string({})' {}", path, file));
        CAPTURE(result);
        REQUIRE(result.status == 0);
        return result.out.substr(0, result.out.find_last_not_of('\n') + 1);
    };
    for (const std::string file : {"direct.xml", "new/merged.xml"}) {
        CHECK(contains(read(file, "//failure/@message"), R"(`!"<b> & 100%, a::b"` failed)"));
        CHECK(contains(read(file, "//failure"), "]]></failure>&amp; "));
        CHECK(contains(read(file, "//failure"), "café"));
        CHECK(contains(read(file, "//testcase/@name"), "a&b<\"c"));
    }
    CHECK(read("new/merged.xml", "concat(/*/@tests, /*/@failures, /*/@errors)") == "311");
    CHECK(read("new/merged.xml", "//testcase[error]/@name") == "sh -c 'exit 125'");
    CHECK(read("new/merged.xml", "//testcase[not(error|failure)]/@name") == "true");
}

TEST_CASE_METHOD(NoisyFailure, "GitHub gets one command: the annotation at the failing line") {
    const std::string on_github =
        "export GITHUB_ACTIONS=true GITHUB_WORKSPACE=\"$PWD\" MPIREPRO_NO_ANNOTATIONS=\n";
    const auto check_annotation = [](const std::string& output) {
        const std::vector<std::string> commands = runner_commands_in(output);
        CAPTURE(output);
        REQUIRE(commands.size() == 1);
        CHECK(commands[0].starts_with("::error file=src/a%2Cb%3A 100%25.c,line=9,title="));
        const std::string message = commands[0].substr(commands[0].find("::", 2));
        CHECK(message.starts_with("::FAIL  assertion"));
        CHECK(contains(message, "three %250A"));
    };
    check_annotation(sandbox.run(on_github + search("") + " 2>&1").out);

    const CommandResult with_json = sandbox.run(on_github + search("--json"));
    CHECK(contains(with_json.json()["stdout"].get<std::string>(), "##[error]three"));
    CHECK(runner_commands_in(with_json.out).empty());
    check_annotation(with_json.err);

    const Sandbox other_checkout;
    other_checkout.run(fmt::format("mv {0}/src {0}/out .", shell_word(sandbox.folder())));
    check_annotation(other_checkout.run(on_github + "mpirepro report . 2>&1").out);

    for (const std::string& command :
         {"mpirepro watch -- ./" + program, "mpirepro report " + program + "-absent"})
        CHECK(runner_commands_in(sandbox.run("unset GITHUB_ACTIONS\n" + command + " 2>&1").out)
                  .empty());
}

TEST_CASE_METHOD(NoisyFailure, "the printed replay command runs, whatever the program's name") {
    const CommandResult result = sandbox.run(
        search("") + R"( | sed -n 's/^replay  \(.*\) \[--gdb\]$/\1/p' >command; bash command)");
    CAPTURE(result, sandbox.read("command"));
    CHECK(result.status == 1);
    CHECK_FALSE(exists(sandbox.folder() / "x"));
}

TEST_CASE("a shell reads a printed word back as it was, for every byte") {
    std::vector<std::string> words{"printf", "%s\\0", "", "##[x]", "~", "a=b", "\xc3\xa9", "\n1"};
    for (int byte = 1; byte < 256; ++byte)
        words.push_back({static_cast<char>(byte), '7', '\\', '\''});
    std::string expected;
    for (const std::string& word : std::span(words).subspan(2))
        expected += word + '\0';
    const std::string command = shell_command(words);
    CHECK(printable(valid_utf8(command)) == command);
    const Sandbox sandbox;
    sandbox.write("command", command);
    CHECK((sandbox.run("bash command").out == expected));
}

TEST_CASE("colour and progress show on a terminal only, and NO_COLOR is honoured") {
    const Sandbox sandbox;
    const std::string watch = "mpirepro watch --runs 2 --junit j.xml -- sleep 0.11";
    const auto on_terminal = [&](const std::string& command) {
        return sandbox.run("TERM=xterm NO_COLOR= script -qec " + shell_word(command) + " /dev/null")
            .out;
    };
    constexpr const char* green = "\033[1;32mPASS\033[0m";
    constexpr const char* progress = "\r\033[K1 runs in ";

    const std::string plain = on_terminal(watch);
    CHECK(contains(plain, green));
    CHECK(contains(plain, progress));
    CHECK_FALSE(contains(sandbox.run("cat j.xml mpirepro-out/*").out, "[1;32m"));
    CHECK(contains(on_terminal("mpirepro report ."), green));

    const std::string without_colour = on_terminal("NO_COLOR=1 " + watch);
    CHECK(contains(without_colour, "PASS  no failure"));
    CHECK(contains(without_colour, progress));
    CHECK_FALSE(contains(on_terminal(watch + " | cat"), green));

    for (const std::string& output :
         {on_terminal(watch + " 2>&1 | cat"), on_terminal("TERM=dumb " + watch)}) {
        CHECK(output.starts_with("PASS  no failure"));
        CHECK_FALSE(contains(output, "\033"));
    }
}

} // namespace
} // namespace mpirepro::testing
