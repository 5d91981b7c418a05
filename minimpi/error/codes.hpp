// Error classes, codes and strings: the standard's, and those that the program adds.
#pragma once

namespace minimpi {

bool is_error_code(int code);
// These fail with MPI_ERR_ARG for an unknown code. The text is empty until the program adds one.
int class_of_error(int code);
const char* text_of_error(int code);

// The value of the attribute MPI_LASTUSEDCODE.
const int& last_used_error_code();

int add_error_class();
int add_error_code(int error_class);
void add_error_text(int code, const char* text);
// Texts go before their codes, and codes before their class.
void remove_error_class(int error_class);
void remove_error_code(int code);
void remove_error_text(int code);

} // namespace minimpi
