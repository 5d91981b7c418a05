// The calls about error classes, codes and strings, which are legal at any time.
#include "api/entry.hpp"
#include "error/codes.hpp"

#include <cstdio>

using namespace minimpi;

MINIMPI_EXPORT(Error_class);
int PMPI_Error_class(int errorcode, int* errorclass) {
    return api::call_locked_any_time(MINIMPI_HERE,
                                     [&] { api::out(errorclass) = class_of_error(errorcode); });
}

MINIMPI_EXPORT(Error_string);
int PMPI_Error_string(int errorcode, char* string, int* resultlen) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        api::out(resultlen) =
            std::snprintf(&api::out(string), MPI_MAX_ERROR_STRING, "%s", text_of_error(errorcode));
    });
}

MINIMPI_EXPORT(Add_error_class);
int PMPI_Add_error_class(int* errorclass) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        int& result = api::out(errorclass);
        result = add_error_class();
    });
}

MINIMPI_EXPORT(Add_error_code);
int PMPI_Add_error_code(int errorclass, int* errorcode) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] {
        int& result = api::out(errorcode);
        result = add_error_code(errorclass);
    });
}

MINIMPI_EXPORT(Add_error_string);
int PMPI_Add_error_string(int errorcode, const char* string) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] { add_error_text(errorcode, string); });
}

MINIMPI_EXPORT(Remove_error_class);
int PMPI_Remove_error_class(int errorclass) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] { remove_error_class(errorclass); });
}

MINIMPI_EXPORT(Remove_error_code);
int PMPI_Remove_error_code(int errorcode) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] { remove_error_code(errorcode); });
}

MINIMPI_EXPORT(Remove_error_string);
int PMPI_Remove_error_string(int errorcode) {
    return api::call_locked_any_time(MINIMPI_HERE, [&] { remove_error_text(errorcode); });
}
