// The table of the datatypes that have been given a name or an attribute, or asked for one.
#include "datatype/annotations.hpp"

#include "datatype/predefined.hpp"

#include <map>

namespace minimpi::datatype {
namespace {

// Never destroyed, because an exit handler may still call MPI.
std::map<const Datatype*, Annotations>& annotated_types() {
    static auto& table = *new std::map<const Datatype*, Annotations>;
    return table;
}

} // namespace

Annotations& annotations_of(const Datatype& type) {
    const auto [entry, is_new] = annotated_types().try_emplace(&type);
    if (is_new && type.has(Datatype::predefined))
        entry->second.name = content_of(type).name.data();
    return entry->second;
}

void copy_attributes(const Datatype& original, const Datatype& duplicate) {
    if (annotated_types().contains(&original))
        annotations_of(original).attributes.copy_all(as_owner(original),
                                                     annotations_of(duplicate).attributes);
}

void drop_annotations(const Datatype& type) {
    if (!annotated_types().contains(&type))
        return;
    annotations_of(type).attributes.erase_all(as_owner(type));
    annotated_types().erase(&type);
}

} // namespace minimpi::datatype
