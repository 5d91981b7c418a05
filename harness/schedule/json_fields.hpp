// Strict reading and exact writing of the fields of our stored JSON files.
#pragma once

#include "base/files.hpp"

#include <charconv>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace mpirepro::stored {

using Json = nlohmann::ordered_json;

template <typename Enum>
Enum enum_named(const Json& name, Enum last) {
    for (std::size_t value = 0; value <= static_cast<std::size_t>(last); ++value)
        if (name == name_of(static_cast<Enum>(value)))
            return static_cast<Enum>(value);
    throw std::runtime_error(fmt::format("{} is not a known name", name.dump()));
}

inline std::uint64_t parse_hex(std::string_view digits) {
    std::uint64_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (error != std::errc{} || end != digits.data() + digits.size())
        throw std::runtime_error(fmt::format("\"{}\" is not a hexadecimal number", digits));
    return value;
}

inline std::int64_t integer_at(const Json& object, const char* key, std::int64_t least,
                               std::int64_t most) {
    const Json& value = object.at(key);
    if (!value.is_number_integer() || value.get<std::int64_t>() < least ||
        value.get<std::int64_t>() > most)
        throw std::runtime_error(fmt::format("\"{}\" is {}, not a whole number from {} to {}", key,
                                             value.dump(), least, most));
    return value.get<std::int64_t>();
}

[[noreturn]] inline void reject_type(const Json& object, const char* key, const char* type) {
    throw std::runtime_error(
        fmt::format("\"{}\" is {:.40}, not {}", key, object.at(key).dump(), type));
}

inline double number_at(const Json& object, const char* key) {
    if (!object.at(key).is_number())
        reject_type(object, key, "a number");
    return object.at(key).get<double>();
}

// JSON holds only Unicode, so other bytes are written as an array of numbers.
inline Json json_of_bytes(const std::string& bytes) {
    Json text = bytes;
    using Handler = Json::error_handler_t;
    if (text.dump(-1, ' ', false, Handler::ignore) == text.dump(-1, ' ', false, Handler::replace))
        return text;
    return std::vector<unsigned char>(bytes.begin(), bytes.end());
}

inline std::string bytes_of(const Json& value) {
    if (!value.is_array())
        return value.get<std::string>();
    const auto bytes = value.get<std::vector<unsigned char>>();
    return {bytes.begin(), bytes.end()};
}

inline std::string text_at(const Json& object, const char* key) {
    if (!object.at(key).is_string() && !object.at(key).is_array())
        reject_type(object, key, "a string");
    return bytes_of(object.at(key));
}

inline const Json& array_at(const Json& object, const char* key) {
    if (!object.at(key).is_array())
        reject_type(object, key, "a list");
    return object.at(key);
}

// The library copies and prints by recursion, which endless nesting would overflow.
inline bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 16)
        throw std::runtime_error("it is nested too deeply");
    return true;
}

inline void require_format(const Json& file, int format) {
    if (!file.is_object() || !file.contains("format"))
        throw std::runtime_error("it has no format version");
    if (file.at("format") != format)
        throw std::runtime_error(
            fmt::format("it has format {:.40}, and this mpirepro reads format {}",
                        file.at("format").dump(), format));
}

// Gives the file's JSON to `read`. An error names the file, and `what` it should have been.
template <typename Reader>
auto load(const std::filesystem::path& file, std::string_view what, const Reader& read) {
    constexpr std::size_t bytes_max = std::size_t{512} << 20U;
    const std::string text = read_file(file, bytes_max);
    try {
        return read(Json::parse(text, refuse_deep_nesting));
    } catch (const std::exception& error) {
        std::string_view cause = error.what();
        if (cause.starts_with("[json.exception"))
            cause.remove_prefix(cause.find("] ") + 2);
        throw std::runtime_error(
            fmt::format("{} is not a usable {}: {:.400}", file.string(), what, cause));
    }
}

} // namespace mpirepro::stored
