// libFuzzer target: any bytes as a pasted report. scripts/fuzz builds and runs it.
#include "report/parse_report.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    for (const mpirepro::Signature& failure : mpirepro::parse_report({bytes, size}).failures)
        if (failure.kind == mpirepro::FailureKind::none || mpirepro::top_frames(failure).size() > 3)
            std::abort();
    return 0;
}
