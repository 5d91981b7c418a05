// What a bisection has seen so far, kept on disk so that it can resume. docs/bisect.md has the
// format.
#pragma once

#include "base/descriptor.hpp"
#include "bisect/inference.hpp"
#include "report/signature.hpp"

#include <filesystem>

namespace mpirepro {

class Journal {
public:
    struct Entry {
        std::string commit;
        Observation observation;
        std::string why_skipped;
        std::optional<Signature> signature; // with the first failure: the one that is hunted
        bool ran = true;                    // false if the build failed
    };

    // Opens or creates the file, and locks it against a second bisection.
    explicit Journal(const std::filesystem::path& file);

    const std::vector<Entry>& entries() const { return entries_; }
    void append(const Entry& entry);

private:
    void write_line(const std::string& line);

    std::filesystem::path path_;
    Descriptor file_;
    std::vector<Entry> entries_;
};

} // namespace mpirepro
