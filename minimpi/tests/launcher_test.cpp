// mpiexec.minimpi, as a user runs it.
#include "catch.hpp"
#include "shell.hpp"

using minimpi::testing::Shell;

TEST_CASE("the launcher numbers ranks across programs and feeds only rank 0") {
    const auto result = Shell().run(R"sh(
        echo input | mpiexec.minimpi -l --oversubscribe -np 2 sh -c 'echo a $MINIMPI_SIZE $(cat)' \
            : -n 1 echo "b  c" | sort)sh");
    CHECK(result.output == "[0] a 3 input\n[1] a 3\n[2] b  c\n");
}

TEST_CASE("the launcher tells each rank which of the programs it runs") {
    const auto result = Shell().run(
        "mpiexec.minimpi -l -n 2 printenv MINIMPI_APPNUM : printenv MINIMPI_APPNUM | sort");
    CHECK(result.output == "[0] 0\n[1] 0\n[2] 1\n");
}

TEST_CASE("the launcher keeps lines whole") {
    const auto result = Shell().run(R"(
        mpiexec.minimpi -n 4 sh -c 'yes 0123456789abcdefghijklmnopqrstuvwxyz | head -n 20000' |
            uniq -c | tr -s ' ')");
    CHECK(result.output == " 80000 0123456789abcdefghijklmnopqrstuvwxyz\n");
}

TEST_CASE("the launcher shows a prompt before it has its answer") {
    const auto result = Shell().run(R"(
        (until [ -s out ]; do sleep 0.05; done; echo Ada) |
            mpiexec.minimpi sh -c 'printf "name? "; read name; echo $name' >out; cat out)");
    CHECK(result.output == "name? Ada\n");
}

TEST_CASE("an endless line passes in bounded memory, until its reader leaves") {
    const auto result = Shell().run(R"(
        ulimit -v 100000; mpiexec.minimpi cat /dev/zero 2>/dev/null | head -c 150000000 | wc -c)");
    CHECK(result.output == "150000000\n");
}

TEST_CASE("256 ranks fit in 1024 descriptors") {
    CHECK(Shell().run("ulimit -n 1024; mpiexec.minimpi -n 256 echo | wc -l").output == "256\n");
}

TEST_CASE("the launcher names the cause of a failure, and ends the job") {
    const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
        {"sleep 100 : sh -c 'exit 7'", 7, "rank 1 exited with status 7"},
        {"sleep 100 : sh -c 'kill -USR1 $$'", 138, "rank 1 was killed by signal 10"},
        {"--timeout 1 sleep 100", 124, "still running after its limit of 1 s"},
        {"--timeout soon true", 2, "--timeout must be 0 to 2000000, not 'soon'"},
        {"sleep 100 : ./absent", 127, "cannot run './absent': No such file"},
        {"/dev/null", 126, "cannot run '/dev/null': Permission denied"},
        {"-n 0 true", 2, "must be 1 to 1024, not '0'"},
        {"-n 2x true", 2, "not '2x'"},
        {"-n 1024 true : true", 2, "at most 1024 ranks, not 1025"},
        {"-n", 2, "-n needs a number"},
        {"true :", 2, "no program"},
        {"--bind-to none -mca a", 2, "-mca lacks a value"},
        {"--hosts a true", 2, "unknown option '--hosts'"},
        {"--help", 0, "Usage: mpiexec.minimpi"},
        {"--version", 0, "mpiexec.minimpi 0."},
    }));
    const auto result = Shell().run("mpiexec.minimpi " + arguments);
    CAPTURE(arguments, result.output);
    CHECK(result.status == status);
    CHECK(result.says(message));
}

TEST_CASE("a killed launcher leaves no rank, even behind a wrapper script") {
    const auto [signal, status] = GENERATE(
        table<std::string, std::string>({{"INT", "130"}, {"TERM", "143"}, {"KILL", "137"}}));
    const auto result = Shell().run("signal=" + signal + R"sh(
        touch pids
        env --default-signal=INT mpiexec.minimpi -n 3 \
            sh -c 'trap "" INT TERM; sleep 100 & echo $! >>pids; wait' >/dev/null 2>&1 &
        until [ "$(wc -l <pids)" = 3 ]; do sleep 0.02; done
        kill -$signal $!; wait $! 2>/dev/null; echo $?
        for pid in $(cat pids); do while [ -e /proc/$pid ]; do sleep 0.02; done; done)sh");
    CHECK(result.status == 0);
    CHECK(result.output == status + "\n");
}

TEST_CASE("a reader that stalls does not keep the launcher from stopping") {
    const auto result = Shell().run(R"(
        mkfifo stalled; exec 3<>stalled
        mpiexec.minimpi -n 2 yes >stalled 2>/dev/null &
        head -c 1 <&3 >/dev/null; sleep 0.1; kill $!; wait $!)");
    CHECK(result.status == 143);
}
