// mpirepro list: the cases.
#include "case/catalogue.hpp"
#include "cli/verbs.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"

namespace mpirepro::cli {

ExitStatus list(bool json) {
    const std::vector<Case> cases = find_cases({});
    std::vector<std::vector<std::string>> rows;
    rows.reserve(cases.size());
    for (const Case& subject : cases)
        rows.push_back(
            {subject.name, subject.title + (subject.statistical ? " (statistical)" : "")});
    if (json)
        print_cases_json(cases);
    else
        print_table("", rows);
    return success;
}

} // namespace mpirepro::cli
