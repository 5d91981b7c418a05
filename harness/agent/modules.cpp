// The executable and libraries that were loaded before the fork, and sites within them.
#include "agent/modules.hpp"

#include "agent/job.hpp"

#include <link.h>

namespace mpirepro::agent {
namespace {

constexpr unsigned site_offset_bits = 32;

struct Module {
    const char* path; // empty for the executable
    std::string_view file_name;
    Site first_site;
    CodeRange code;
};
constinit List<Module, 1024> modules;

const Module* module_around(const void* address) {
    const auto value = reinterpret_cast<std::uintptr_t>(address);
    for (const Module& module : modules.view())
        if (module.code.begin <= value && value < module.code.end)
            return &module;
    return nullptr;
}

} // namespace

void list_modules() {
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t /*size*/, void* /*data*/) {
            const std::string_view path = info->dlpi_name;
            std::string_view file_name = path;
            file_name.remove_prefix(path.rfind('/') + 1);
            for (const auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum))
                if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
                    const std::uintptr_t begin = info->dlpi_addr + segment.p_vaddr;
                    modules.push({info->dlpi_name,
                                  file_name,
                                  (mix(0, hash_of(file_name)) | 1U) << site_offset_bits,
                                  {begin, begin + segment.p_memsz}});
                    break;
                }
            return 0;
        },
        nullptr);
}

const char* find_module(std::string_view prefix) {
    for (const Module& module : modules.view())
        if (module.file_name.starts_with(prefix))
            return module.path;
    return nullptr;
}

CodeRange code_around(const void* address) {
    const Module* module = module_around(address);
    return module != nullptr ? module->code : CodeRange{};
}

Site site_of(const void* address) {
    const Module* module = module_around(address);
    return module == nullptr ? 0
                             : module->first_site +
                                   (reinterpret_cast<std::uintptr_t>(address) - module->code.begin);
}

std::uintptr_t address_of(Site site) {
    for (const Module& module : modules.view())
        if (module.first_site >> site_offset_bits == site >> site_offset_bits)
            return module.code.begin + (site - module.first_site);
    return 0;
}

} // namespace mpirepro::agent
