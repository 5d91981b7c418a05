// Keeps the error classes and codes that the program adds. Every other code is its own class.
#include "error/codes.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <map>
#include <mpi.h>
#include <optional>
#include <string>

namespace minimpi {
namespace {

struct AddedError {
    int error_class; // a class has its own number here
    std::optional<std::string> text;
};

int highest_error_code = MPI_ERR_LASTCODE;

// Never destructed: a program's exit handlers may still use it.
std::map<int, AddedError>& added_errors() {
    static auto* const errors = new std::map<int, AddedError>;
    return *errors;
}

AddedError& added_error(int code) {
    const auto found = added_errors().find(code);
    if (found == added_errors().end())
        fail(MPI_ERR_ARG, "%d is not an error code or class that the program has added", code);
    return found->second;
}

int enter_error(std::optional<int> error_class) {
    require(highest_error_code < INT_MAX, MPI_ERR_OTHER, "no error code is left");
    const int code = highest_error_code + 1;
    added_errors().emplace(code, AddedError{error_class.value_or(code)});
    return highest_error_code = code;
}

void withdraw_error(int code) {
    if (added_error(code).text)
        fail(MPI_ERR_ARG, "the error %d still has a string", code);
    added_errors().erase(code);
    highest_error_code = added_errors().empty() ? MPI_ERR_LASTCODE : added_errors().rbegin()->first;
}

} // namespace

bool is_error_code(int code) {
    return error_text(code) != nullptr || added_errors().contains(code);
}

int class_of_error(int code) {
    return error_text(code) ? code : added_error(code).error_class;
}

const char* text_of_error(int code) {
    if (const char* predefined = error_text(code))
        return predefined;
    const auto& text = added_error(code).text;
    return text ? text->c_str() : "";
}

const int& last_used_error_code() {
    return highest_error_code;
}

int add_error_class() {
    return enter_error(std::nullopt);
}

int add_error_code(int error_class) {
    if (error_class == MPI_SUCCESS || class_of_error(error_class) != error_class)
        fail(MPI_ERR_ARG, "%d is not an error class", error_class);
    return enter_error(error_class);
}

void add_error_text(int code, const char* text) {
    require(text != nullptr, MPI_ERR_ARG, "the string is null");
    require(strnlen(text, MPI_MAX_ERROR_STRING) < MPI_MAX_ERROR_STRING, MPI_ERR_ARG,
            "the string does not fit in MPI_MAX_ERROR_STRING");
    added_error(code).text = text;
}

void remove_error_class(int error_class) {
    if (added_error(error_class).error_class != error_class)
        fail(MPI_ERR_ARG, "%d is an error code, not a class", error_class);
    for (const auto& [code, error] : added_errors())
        if (error.error_class == error_class && code != error_class)
            fail(MPI_ERR_ARG, "the error class %d still has the code %d", error_class, code);
    withdraw_error(error_class);
}

void remove_error_code(int code) {
    if (added_error(code).error_class == code)
        fail(MPI_ERR_ARG, "%d is an error class, not a code", code);
    withdraw_error(code);
}

void remove_error_text(int code) {
    if (!std::exchange(added_error(code).text, std::nullopt))
        fail(MPI_ERR_ARG, "the error %d has no string", code);
}

} // namespace minimpi
