// One request that stands for a send and a receive.
#pragma once

#include "p2p/transfer.hpp"

namespace minimpi::p2p {

// `outgoing` may lie in `copy`, which the request then owns.
Request& start_exchange(const Address& to, const Buffer& outgoing, const Address& from,
                        const Buffer& incoming, std::unique_ptr<std::byte[]> copy = nullptr);

} // namespace minimpi::p2p
