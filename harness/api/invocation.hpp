// One call of the mpirepro program.
#pragma once

#include "mpirepro/api.hpp"

namespace mpirepro::api {

struct Answer {
    std::string json;
    std::string remarks; // standard error
};

class Invocation {
public:
    Invocation(const std::string& verb, Context context);

    // These add nothing for an empty or false value.
    void add_flag(const std::string& name, bool is_set);
    void add_option(const std::string& name, const std::string& value);
    void add_option(const std::string& name, const std::optional<Seconds>& value);
    template <typename Number>
    void add_option(const std::string& name, const std::optional<Number>& value) {
        add_option(name, value ? std::to_string(*value) : "");
    }
    void add_operand(const std::string& operand);
    void add_program(const Command& command);

    const Context& context() const { return context_; } // its directory is absolute

    // Throws Error if the program ends without an answer.
    Answer run(const std::string& input) const;

    // For a shell in any folder.
    std::string text() const;

private:
    Context context_;
    Command words_;
};

} // namespace mpirepro::api
