// Moves a message's bytes out of and into the program's memory.
#include "p2p/buffer.hpp"

#include "core/copy.hpp"
#include "datatype/datatype.hpp"

namespace minimpi::p2p {

Buffer::Buffer(const void* base, std::int64_t count, const Datatype& type)
    : Buffer(base, type.bytes(count)) {
    type_ = &type;
    if (type.is_contiguous()) [[likely]]
        base_ = type.first_byte(base);
    else
        layout_ = &type;
}

void Buffer::read(std::uint64_t offset, std::span<std::byte> out) const {
    if (layout_)
        pack(*layout_, base_, offset, out);
    else
        copy_bytes(out.data(), static_cast<std::byte*>(base_) + offset, out.size());
}

void Buffer::write(std::uint64_t offset, std::span<const std::byte> in) const {
    if (layout_) [[unlikely]]
        unpack(*layout_, base_, offset, in);
    else
        copy_bytes(static_cast<std::byte*>(base_) + offset, in.data(), in.size());
}

std::unique_ptr<std::byte[]> Buffer::packed_copy() const {
    auto copy = std::make_unique_for_overwrite<std::byte[]>(bytes_);
    read(0, {copy.get(), bytes_});
    return copy;
}

transport::Payload Buffer::payload() const {
    if (!layout_) [[likely]]
        return {base_, bytes_};
    return {this, bytes_, [](const void* self, std::uint64_t offset, std::span<std::byte> out) {
                static_cast<const Buffer*>(self)->read(offset, out);
            }};
}

void Buffer::retain() const {
    if (type_)
        TypeRef(*type_).detach();
}

void Buffer::release() const {
    TypeRef::adopt(type_);
}

} // namespace minimpi::p2p
