// Typed reads from a TOML table, with errors that name the key and its line.
#pragma once

#include <fmt/core.h>
#include <map>
#include <set>
#include <toml++/toml.h>

namespace mpirepro {

class TomlTable {
public:
    // Null stands for a table that was left out.
    TomlTable(const toml::table* table, std::string prefix)
        : table_(table), prefix_(std::move(prefix)) {}

    bool has(const std::string& key) const { return node_at(key) != nullptr; }

    [[noreturn]] void reject(const std::string& key, std::string_view cause) const {
        const toml::node* node = node_at(key);
        throw std::runtime_error(
            fmt::format("{}`{}{}` {}",
                        node != nullptr ? fmt::format("line {}: ", node->source().begin.line) : "",
                        prefix_, key, cause));
    }

    std::optional<std::string> optional_text(const std::string& key) {
        return read<std::string>(key, "a string");
    }
    std::string text(const std::string& key) { return required(key, optional_text(key)); }
    bool flag(const std::string& key) { return read<bool>(key, "true or false").value_or(false); }

    // The choice whose name_of is the key's text.
    template <typename Choice>
    Choice one_of(const std::string& key, std::initializer_list<Choice> choices) {
        const std::string given = text(key);
        std::string names;
        for (const Choice choice : choices) {
            if (name_of(choice) == given)
                return choice;
            names += fmt::format("{}\"{}\"", names.empty() ? "" : " or ", name_of(choice));
        }
        reject(key, "must be " + names);
    }

    double number(const std::string& key, double otherwise) {
        const toml::node* node = take(key, &toml::node::is_number, "a number");
        return node != nullptr ? node->value_or(otherwise) : otherwise;
    }

    std::int64_t integer(const std::string& key, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> otherwise = std::nullopt) {
        const auto given = read<std::int64_t>(key, "a whole number");
        const std::int64_t value = required(key, given ? given : otherwise);
        if (value < least || value > most)
            reject(key, fmt::format("is {}, not between {} and {}", value, least, most));
        return value;
    }

    std::vector<std::string> texts(const std::string& key) {
        std::vector<std::string> values;
        if (const toml::node* node = take(key, &toml::node::is_array, "a list of strings"))
            for (const toml::node& item : *node->as_array()) {
                if (!item.is_string())
                    reject(key, "must be a list of strings");
                values.push_back(item.as_string()->get());
            }
        return values;
    }

    std::map<std::string, std::string> all_texts() {
        std::map<std::string, std::string> values;
        for (const std::string& key : keys())
            values.emplace(key, text(key));
        return values;
    }

    TomlTable table(const std::string& key) {
        const toml::node* node = take(key, &toml::node::is_table, "a table");
        return {node != nullptr ? node->as_table() : nullptr, key + "."};
    }

    std::vector<TomlTable> tables(const std::string& key) {
        std::vector<TomlTable> values;
        if (const toml::node* node =
                take(key, &toml::node::is_array_of_tables, "written as [[" + key + "]]"))
            for (const toml::node& item : *node->as_array())
                values.emplace_back(item.as_table(), key + ".");
        return values;
    }

    // A key that nothing has read is most likely misspelt.
    void finish() const {
        for (const std::string& key : keys())
            if (!read_.contains(key))
                reject(key, "is not a known key");
    }

private:
    const toml::node* node_at(const std::string& key) const {
        return table_ != nullptr ? table_->get(key) : nullptr;
    }

    std::vector<std::string> keys() const {
        std::vector<std::string> names;
        if (table_ != nullptr)
            for (const auto& entry : *table_)
                names.emplace_back(entry.first.str());
        return names;
    }

    const toml::node* take(const std::string& key, bool (toml::node::*has_type)() const noexcept,
                           const std::string& type) {
        read_.insert(key);
        const toml::node* node = node_at(key);
        if (node != nullptr && !(node->*has_type)())
            reject(key, "must be " + type);
        return node;
    }

    template <typename Value>
    std::optional<Value> read(const std::string& key, const std::string& type) {
        const toml::node* node = take(key, &toml::node::is<Value>, type);
        return node != nullptr ? node->value<Value>() : std::nullopt;
    }

    template <typename Value>
    Value required(const std::string& key, const std::optional<Value>& value) const {
        if (!value)
            reject(key, "is missing");
        return *value;
    }

    const toml::table* table_;
    std::string prefix_;
    std::set<std::string> read_;
};

} // namespace mpirepro
