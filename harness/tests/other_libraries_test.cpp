// Programs that were written or built for another MPI.
#include "support.hpp"

using namespace mpirepro::testing;

TEST_CASE("a program whose RPATH names another library of the ABI is explored with minimpi") {
    const Sandbox sandbox;
    const auto subjects = shell_word(source_folder / "minimpi/tests/subjects");
    const auto result = sandbox.run("subjects=" + subjects + R"sh(
        cc -shared -fPIC "$subjects/other_library.c" -o libmpi_abi.so.1
        printf '#include <mpi.h>\nint main(void) { MPI_Init(0, 0); return MPI_Finalize(); }' >a.c
        cc -I"$BUILD/include" a.c -L"$BUILD/lib" -lmpi_abi \
            -Wl,-rpath,"$PWD",--disable-new-dtags
        ./a.out
        test $? = 99 && mpirepro explore -n 2 --schedules 5 --jobs 1 --json -- ./a.out)sh");
    CAPTURE(result);
    CHECK(result.json()["verdict"] == "pass");
}

TEST_CASE("a function that minimpi lacks gives no verdict, even if the program takes error codes") {
    const Sandbox sandbox;
    sandbox.compile("files.c", text_of(source_folder / "minimpi/tests/subjects/unsupported.c"));
    const auto result = sandbox.run("mpirepro explore -n 2 --jobs 1 --json -- ./files with-codes");
    CAPTURE(result);
    CHECK(result.status == 125);
    CHECK(contains(result.json()["reason"].get<std::string>(), "MPI_File_open"));
}

TEST_CASE("a program that relies on a local MPI_Comm_free is not accused") {
    const Sandbox sandbox;
    sandbox.compile("free.c", R"(
        #include <mpi.h>
        int main(void) {
            MPI_Comm comms[2];
            int rank;
            MPI_Init(0, 0);
            MPI_Comm_rank(MPI_COMM_WORLD, &rank);
            MPI_Comm_dup(MPI_COMM_WORLD, &comms[0]);
            MPI_Comm_dup(MPI_COMM_WORLD, &comms[1]);
            MPI_Comm_free(&comms[rank]);
            MPI_Comm_free(&comms[1 - rank]);
            return MPI_Finalize();
        })");
    const auto result = sandbox.run("mpirepro explore -n 2 --schedules 20 --jobs 1 -- ./free");
    CAPTURE(result);
    CHECK(result.status == 0);
}
