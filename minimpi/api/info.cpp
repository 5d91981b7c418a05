// The MPI_Info_ calls, which are legal at any time.
#include "info/info.hpp"

#include "api/entry.hpp"
#include "info/surroundings.hpp"

#include <cstring>

using namespace minimpi;

namespace {

// Both limits count the terminator.
std::string_view checked_info_key(const char* key) {
    require(key != nullptr, MPI_ERR_INFO_KEY, "the key is null");
    const std::size_t length = strnlen(key, MPI_MAX_INFO_KEY);
    require(length > 0 && length < MPI_MAX_INFO_KEY, MPI_ERR_INFO_KEY,
            "the key is empty, or does not fit in MPI_MAX_INFO_KEY");
    return {key, length};
}

std::string_view checked_info_value(const char* value) {
    require(value != nullptr, MPI_ERR_INFO_VALUE, "the value is null");
    const std::size_t length = strnlen(value, MPI_MAX_INFO_VAL);
    require(length < MPI_MAX_INFO_VAL, MPI_ERR_INFO_VALUE,
            "the value does not fit in MPI_MAX_INFO_VAL");
    return {value, length};
}

void write_info_text(const std::string& text, char* destination, std::size_t length_max) {
    destination[text.copy(&api::out(destination), length_max)] = '\0';
}

// `use` gets the value, if the key is set.
template <class Use>
int look_up_hint(api::Site site, MPI_Info info, const char* key, int* flag, Use use) {
    return api::call_locked_any_time(site, [&] {
        const std::string* value = info_from(info).find(checked_info_key(key));
        api::out(flag) = value ? 1 : 0;
        if (value)
            use(*value);
    });
}

template <class Describe>
int hand_out_info(api::Site site, MPI_Info* result, Describe describe) {
    return api::call_locked_any_time(site, [&] {
        MPI_Info& handle = api::out(result);
        handle = make_info_handle(describe());
    });
}

} // namespace

MINIMPI_EXPORT(Info_create);
int PMPI_Info_create(MPI_Info* info) {
    return hand_out_info(MINIMPI_HERE, info, [] { return Hints(); });
}

MINIMPI_EXPORT(Info_dup);
int PMPI_Info_dup(MPI_Info info, MPI_Info* newinfo) {
    return hand_out_info(MINIMPI_HERE, newinfo, [&] { return info_from(info); });
}

MINIMPI_EXPORT(Info_create_env);
int PMPI_Info_create_env(int argc, char* argv[], MPI_Info* info) {
    return hand_out_info(MINIMPI_HERE, info,
                         [&] { return describe_start(api::array(argv, argv ? argc : 0)); });
}

MINIMPI_EXPORT(Get_hw_resource_info);
int PMPI_Get_hw_resource_info(MPI_Info* hw_info) {
    return hand_out_info(MINIMPI_HERE, hw_info, describe_hardware);
}

MINIMPI_EXPORT(Abi_get_info);
int PMPI_Abi_get_info(MPI_Info* info) {
    return hand_out_info(MINIMPI_HERE, info, [] {
        Hints sizes;
        sizes.set("mpi_aint_size", std::to_string(sizeof(MPI_Aint)));
        sizes.set("mpi_count_size", std::to_string(sizeof(MPI_Count)));
        sizes.set("mpi_offset_size", std::to_string(sizeof(MPI_Offset)));
        return sizes;
    });
}

// The standard's answer for a library that knows of no Fortran compiler.
MINIMPI_EXPORT(Abi_get_fortran_info);
int PMPI_Abi_get_fortran_info(MPI_Info* info) {
    return api::call_any_time(MINIMPI_HERE, nullptr, [&] { api::out(info) = MPI_INFO_NULL; });
}

MINIMPI_EXPORT(Info_free);
int PMPI_Info_free(MPI_Info* info) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        release(&changeable_info_from(api::out(info)));
        *info = MPI_INFO_NULL;
    });
}

MINIMPI_EXPORT(Info_set);
int PMPI_Info_set(MPI_Info info, const char* key, const char* value) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        changeable_info_from(info).hints.set(checked_info_key(key), checked_info_value(value));
    });
}

MINIMPI_EXPORT(Info_delete);
int PMPI_Info_delete(MPI_Info info, const char* key) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        if (!changeable_info_from(info).hints.erase(checked_info_key(key)))
            fail(MPI_ERR_INFO_NOKEY, "the key \"%s\" is not set", key);
    });
}

MINIMPI_EXPORT(Info_get_string);
int PMPI_Info_get_string(MPI_Info info, const char* key, int* buflen, char* value, int* flag) {
    return look_up_hint(MINIMPI_HERE, info, key, flag, [&](const std::string& found) {
        require(api::out(buflen) >= 0, MPI_ERR_ARG, "the buffer's length is negative");
        if (*buflen > 0)
            write_info_text(found, value, *buflen - 1);
        *buflen = static_cast<int>(found.size()) + 1;
    });
}

MINIMPI_EXPORT(Info_get);
int PMPI_Info_get(MPI_Info info, const char* key, int valuelen, char* value, int* flag) {
    return look_up_hint(MINIMPI_HERE, info, key, flag, [&](const std::string& found) {
        require(valuelen >= 0, MPI_ERR_ARG, "the value's length is negative");
        write_info_text(found, value, valuelen);
    });
}

MINIMPI_EXPORT(Info_get_valuelen);
int PMPI_Info_get_valuelen(MPI_Info info, const char* key, int* valuelen, int* flag) {
    return look_up_hint(MINIMPI_HERE, info, key, flag, [&](const std::string& found) {
        api::out(valuelen) = static_cast<int>(found.size());
    });
}

MINIMPI_EXPORT(Info_get_nkeys);
int PMPI_Info_get_nkeys(MPI_Info info, int* nkeys) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        api::out(nkeys) = static_cast<int>(info_from(info).entries().size());
    });
}

MINIMPI_EXPORT(Info_get_nthkey);
int PMPI_Info_get_nthkey(MPI_Info info, int n, char* key) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        const auto& entries = info_from(info).entries();
        if (n < 0 || std::cmp_greater_equal(n, entries.size()))
            fail(MPI_ERR_ARG, "there is no key %d among %zu", n, entries.size());
        write_info_text(entries[n].first, key, MPI_MAX_INFO_KEY - 1);
    });
}
