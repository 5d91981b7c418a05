// One step of a collective on one rank.
#pragma once

#include "coll/block.hpp"
#include "core/list.hpp"

namespace minimpi {
struct Request;
} // namespace minimpi

namespace minimpi::coll {

struct Traffic;

struct Step {
    enum class Kind : std::uint8_t { send, receive, copy, combine, end_round };
    // What a receive puts into `to`.
    enum class Result : std::uint8_t { message, message_op_from, from_op_message };

    explicit Step(Kind of_kind, Block source = {}, Block destination = {})
        : kind(of_kind), from(std::move(source)), to(std::move(destination)) {}

    Kind kind;
    Result result = Result::message;
    Block from;
    Block to;
    std::uint64_t bytes = 0; // of a message or a copy

    // The rest is for a message.
    int peer = 0;
    int world_peer = 0;
    Traffic* traffic = nullptr; // while in flight
    Request* carrier = nullptr;
    Link<Step> link;
};

} // namespace minimpi::coll
