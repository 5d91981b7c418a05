// Steers the dynamic loader. LD_PRELOAD would not do: it cannot hold a path with spaces, and would
// put minimpi before profiling libraries and sanitizers.
#include "tools/mpiexec/library_choice.hpp"

#include "control/hooks.hpp"
#include "control/job.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <link.h>
#include <sstream>

namespace minimpi::launcher {
namespace {

namespace fs = std::filesystem;

// Empty if no folder in the variable has the file.
fs::path find_along(const char* variable, const char* file_name) {
    const char* const value = std::getenv(variable);
    std::istringstream folders(value ? value : "");
    std::error_code ignored;
    for (std::string folder; std::getline(folders, folder, ':');)
        if (fs::path file = fs::path(folder) / file_name; fs::is_regular_file(file, ignored))
            return file;
    return {};
}

bool is_minimpi(const fs::path& library) {
    std::ifstream file(library, std::ios::binary);
    for (std::string symbol; std::getline(file, symbol, '\0');)
        if (symbol == control::attach_symbol)
            return true;
    return false;
}

template <class Record>
bool read_record(std::ifstream& file, std::uint64_t offset, std::uint64_t index, Record& record) {
    file.seekg(static_cast<std::streamoff>(offset + index * sizeof record));
    return file.read(reinterpret_cast<char*>(&record), sizeof record).good();
}

// Unlike a RUNPATH, an RPATH comes before LD_LIBRARY_PATH.
bool has_rpath(const char* program) {
    const bool is_bare = std::string_view(program).find('/') == std::string_view::npos;
    const fs::path found = is_bare ? find_along("PATH", program) : fs::path();
    const fs::path path = found.empty() ? program : found;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        return false;
    std::ifstream file(path, std::ios::binary);
    ElfW(Ehdr) header{};
    if (!read_record(file, 0, 0, header) ||
        std::string_view(reinterpret_cast<const char*>(header.e_ident), SELFMAG) != ELFMAG)
        return false;
    ElfW(Phdr) segment{};
    for (int index = 0; index < header.e_phnum && segment.p_type != PT_DYNAMIC; ++index)
        read_record(file, header.e_phoff, index, segment);
    ElfW(Dyn) entry{};
    for (std::uint64_t index = 0;
         segment.p_type == PT_DYNAMIC && read_record(file, segment.p_offset, index, entry) &&
         entry.d_tag != DT_NULL;
         ++index)
        if (entry.d_tag == DT_RPATH)
            return true;
    return false;
}

enum class End : bool { front, back };

void add_to_list(const char* variable, const std::string& entry, End end) {
    const char* const old = std::getenv(variable);
    std::string list = entry;
    if (old != nullptr && *old != '\0')
        list = end == End::front ? entry + ':' + old : old + (':' + entry);
    setenv(variable, list.c_str(), 1);
}

} // namespace

void make_ranks_load_minimpi(const std::vector<Program>& programs) {
    std::error_code ignored;
    const fs::path libraries =
        fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "lib";
    if (const fs::path first = find_along("LD_LIBRARY_PATH", job::library_name); first.empty())
        add_to_list("LD_LIBRARY_PATH", libraries, End::back);
    else if (!is_minimpi(first))
        add_to_list("LD_LIBRARY_PATH", libraries, End::front);
    for (const Program& program : programs)
        if (has_rpath(program.arguments.front()))
            return add_to_list("LD_AUDIT", libraries / job::rpath_filter_name, End::back);
}

} // namespace minimpi::launcher
