// Learns of a report by AddressSanitizer or its relatives, if the program was built with one.
#include "agent/sanitizers.hpp"

#include "agent/modules.hpp"
#include "agent/system.hpp"

#include <sys/auxv.h>
#include <unistd.h>

MPIREPRO_EXPORT [[gnu::weak]] void* __asan_get_report_pc();
MPIREPRO_EXPORT [[gnu::weak]] void __asan_get_shadow_mapping(std::size_t* scale,
                                                             std::size_t* offset);

namespace mpirepro::agent {
namespace {

// AddressSanitizer prints two pages of shadow bytes after the summary.
std::array<char, 16 << 10> end_of_report;

// The hook for summaries is bound inside a runtime that was linked statically, as clang's is.
std::string_view last_summary() {
    constexpr std::string_view mark = "SUMMARY: ";
    const off_t end = lseek(STDERR_FILENO, 0, SEEK_END);
    const ssize_t length = pread(STDERR_FILENO, end_of_report.data(), end_of_report.size(),
                                 std::max<off_t>(end - std::ssize(end_of_report), 0));
    std::string_view text(end_of_report.data(), length > 0 ? static_cast<std::size_t>(length) : 0);
    const std::size_t start = text.rfind(mark);
    if (start == text.npos)
        return {};
    text.remove_prefix(start + mark.size());
    text.remove_suffix(text.size() - std::min(text.find('\n'), text.size()));
    return text;
}

} // namespace

void call_when_sanitizer_fails(void (*callback)()) {
    // Each of g++'s runtimes has a list of its own.
    const auto enlist_with = [&](void* library) {
        if (void* function = dlsym(library, "__sanitizer_set_death_callback"))
            reinterpret_cast<void (*)(void (*)())>(function)(callback);
    };
    enlist_with(RTLD_DEFAULT);
    if (find_module("libubsan.so.1") != nullptr)
        enlist_with(dlopen("libubsan.so.1", RTLD_NOW | RTLD_NOLOAD));
}

Failure sanitizer_failure(const Thread& self) {
    Failure failure{.kind = FailureKind::sanitizer, .thread = self.id};
    failure.message.assign(last_summary());
    if (__asan_get_report_pc != nullptr)
        failure.site = site_of(__asan_get_report_pc());
    return failure;
}

bool is_shadow_memory(std::uintptr_t address) {
    if (__asan_get_shadow_mapping == nullptr)
        return false;
    std::size_t scale = 0;
    std::size_t offset = 0;
    __asan_get_shadow_mapping(&scale, &offset);
    // The program's name lies at the top of the main thread's stack, above all other memory.
    const auto top = static_cast<std::uintptr_t>(getauxval(AT_EXECFN));
    return offset <= address && address <= offset + (top >> scale);
}

} // namespace mpirepro::agent
