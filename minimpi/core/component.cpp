// Opens and closes components, framework by framework.
#include "core/component.hpp"

#include <algorithm>
#include <cstdio>
#include <mpi.h>
#include <string_view>

namespace minimpi {
namespace {

void close_component(const Component& component) {
    if (component.close)
        component.close();
}

int open_components(Components components) {
    for (std::size_t i = 0; i < components.size(); ++i) {
        const Component& component = *components[i];
        const int error = component.open ? component.open() : MPI_SUCCESS;
        if (error != MPI_SUCCESS) {
            std::fprintf(stderr, "minimpi: component %s / %s open function failed\n",
                         component.framework, component.name);
            close_component(component);
            close_frameworks(components.first(i));
            return error;
        }
    }
    return MPI_SUCCESS;
}

// Opens the framework that follows the first `opened` components, and counts its members in.
int open_framework(Components components, std::size_t& opened) {
    const Components rest = components.subspan(opened);
    const std::string_view framework = rest.front()->framework;
    const auto end = std::find_if(rest.begin(), rest.end(), [&](const Component* component) {
        return component->framework != framework;
    });
    const Components members(rest.begin(), end);
    const int error = open_components(members);
    if (error == MPI_SUCCESS)
        opened += members.size();
    return error;
}

} // namespace

int open_frameworks(Components components) {
    for (std::size_t opened = 0; opened < components.size();) {
        if (const int error = open_framework(components, opened); error != MPI_SUCCESS) {
            close_frameworks(components.first(opened));
            return error;
        }
    }
    return MPI_SUCCESS;
}

void close_frameworks(Components components) {
    for (auto last = components.rbegin(); last != components.rend(); ++last)
        close_component(**last);
}

} // namespace minimpi
