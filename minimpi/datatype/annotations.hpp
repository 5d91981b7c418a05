// The name and attributes of a datatype. They lie beside it: predefined types are read-only.
#pragma once

#include "attribute/attributes.hpp"
#include "datatype/datatype.hpp"

#include <string>

namespace minimpi::datatype {

struct Annotations {
    std::string name;
    Attributes attributes;
};

Annotations& annotations_of(const Datatype& type);
inline AttributeOwner as_owner(const Datatype& type) {
    return {ObjectKind::datatype, type.handle()};
}

// Both run the callbacks of the attributes.
void copy_attributes(const Datatype& original, const Datatype& duplicate);
void drop_annotations(const Datatype& type);

} // namespace minimpi::datatype
