// Short names for contents, by which results tell programs, builds and searches apart.
#include "result/fingerprints.hpp"

#include "base/files.hpp"
#include "base/streams.hpp"
#include "process/child.hpp"
#include "strategy/random.hpp"
#include "watch/mpi_code.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>
#include <fstream>
#include <re2/re2.h>

namespace mpirepro {
namespace {

constexpr std::size_t hashed_piece_bytes = std::size_t{1} << 16U;

std::uint64_t hash_of_bytes(std::uint64_t hash, std::string_view bytes) {
    for (std::size_t start = 0; start < bytes.size(); start += sizeof hash) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[start], std::min(sizeof word, bytes.size() - start));
        hash = mix(hash, word);
    }
    return mix(hash, bytes.size());
}

// Leaves the hash as it is unless the file is a program, a library or a script.
std::uint64_t hash_of_code(std::uint64_t hash, const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string piece(hashed_piece_bytes, '\0');
    for (bool is_first = true; stream; is_first = false) {
        stream.read(piece.data(), std::ssize(piece));
        piece.resize(static_cast<std::size_t>(stream.gcount()));
        if (is_first && !piece.starts_with("\177ELF") && !piece.starts_with("#!"))
            break;
        hash = hash_of_bytes(hash, piece);
    }
    return hash;
}

// The machines of one CI run may differ in these, and that makes no other build.
bool belongs_to_system(const std::filesystem::path& file) {
    static const RE2 folders("^(/usr)?/(bin|lib|lib64)/");
    return RE2::PartialMatch(file.string(), folders);
}

// Asks the loader, since only it knows its own search. The MPI library is replaced in any case.
std::vector<std::filesystem::path> own_libraries_of(const std::filesystem::path& program) {
    const Descriptor list = file_in_memory();
    try {
        Child({.command = {"ldd", program}, .output = list.get(), .error = list.get()}).wait();
    } catch (const std::runtime_error&) {
        return {}; // a PATH without ldd must not stop a search
    }
    const std::string text = content_of(list);
    static const RE2 line(R"(\t(.+?) => (.+) \(0x)", RE2::Latin1);
    std::vector<std::filesystem::path> libraries;
    std::string name;
    std::string path;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, line, &name, &path);)
        if (!is_mpi_library(name) && !belongs_to_system(path))
            libraries.emplace_back(path);
    return libraries;
}

} // namespace

std::string fingerprint_of(std::string_view bytes) {
    return fmt::format("{:016x}", hash_of_bytes(0, bytes));
}

std::vector<Fact> facts_of_build(const std::vector<std::string>& command,
                                 const std::filesystem::path& directory,
                                 const std::filesystem::path& library_folder) {
    std::vector<std::filesystem::path> files(command.begin(), command.end());
    files.front() = find_program(command.front(), directory);
    std::uint64_t hash =
        library_folder.empty() ? 0 : hash_of_code(0, library_folder / "libmpi_abi.so.1");
    for (const std::filesystem::path& name : files) {
        const std::filesystem::path file = directory / name;
        std::error_code unreadable;
        if (!is_regular_file(file, unreadable) || access(file.c_str(), X_OK) != 0 ||
            belongs_to_system(file))
            continue;
        hash = hash_of_code(hash, file);
        for (const std::filesystem::path& library : own_libraries_of(file))
            hash = hash_of_code(hash, library);
    }
    return {{"build", fmt::format("{:016x}", hash)}, {"mpirepro", MPIREPRO_VERSION}};
}

bool have_same_build(const Result& one, const Result& other) {
    const auto build = std::ranges::find(one.search, "build", &Fact::name);
    return build != one.search.end() && std::ranges::count(other.search, *build) > 0;
}

} // namespace mpirepro
