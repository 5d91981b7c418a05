// The `failure` of what mpirepro prints under --json.
#include "report/formats.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

namespace mpirepro {
namespace {

template <typename Value>
std::optional<Value> json_member(const nlohmann::json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? std::nullopt
                                                     : std::optional(found->get<Value>());
}

std::optional<int> json_number(const nlohmann::json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_number_integer() ? decimal(found->dump())
                                                               : std::nullopt;
}

Signature signature_from_json(const nlohmann::json& object) {
    const auto text = [](const nlohmann::json& from, const char* key) {
        return json_member<std::string>(from, key).value_or("");
    };
    Signature failure{.kind = failure_kind_called(text(object, "kind")),
                      .rank = json_number(object, "rank"),
                      .exit_status = json_number(object, "exit_status"),
                      .message = json_member<std::string>(object, "message"),
                      .signal = json_member<std::string>(object, "signal"),
                      .code = json_member<std::string>(object, "code"),
                      .cause = hang_cause_called(text(object, "cause"))};
    if (const std::string address = text(object, "address"); address.starts_with("0x"))
        failure.address = hexadecimal(address.substr(2));
    if (object.contains("stack"))
        for (const nlohmann::json& frame : object["stack"])
            failure.stack.push_back({text(frame, "function"), text(frame, "file"),
                                     json_number(frame, "line").value_or(0),
                                     text(frame, "module")});
    else
        for (const nlohmann::json& function : object.at("top_frames"))
            failure.stack.push_back({function.get<std::string>()});
    return failure;
}

} // namespace

Findings find_mpirepro_json(std::string_view text) {
    static const Pattern key(R"("failure": ?\{)");
    Findings findings;
    for (const auto& [position, heading, body] : sections(text, key)) {
        if (body.find("\"top_frames\"") == body.npos)
            continue;
        std::istringstream stream("{" + std::string(body));
        try {
            nlohmann::json object;
            stream >> object; // unlike parse, this stops at the object's end
            findings.push_back({position, signature_from_json(object), FindingRole::verdict});
        } catch (const nlohmann::json::exception&) {
            continue; // cut short, or another program's
        }
    }
    return findings;
}

} // namespace mpirepro
