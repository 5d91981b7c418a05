// Every component of the runtime.
#include "core/component.hpp"

namespace minimpi {

extern const Component shared_memory_component;
extern const Component communicator_component;
extern const Component messages_component;
extern const Component request_component;
extern const Component collective_component;
extern const Component rma_component;

Components all_components() {
    static constexpr const Component* components[] = {
        &shared_memory_component, &communicator_component, &messages_component,
        &collective_component,    &request_component,      &rma_component,
    };
    return components;
}

} // namespace minimpi
