// This rank's fragments, which it lends to peers to carry long payloads.
//
// The oldest spare one goes out first. By then its lines have left the cache of the peer that last
// read them, so writing them need not take them back from there. A fresh fragment costs page
// faults, so more come into use only as traffic pays for them.
#include "core/progress.hpp"
#include "transport/wire.hpp"

#include <algorithm>
#include <array>

namespace minimpi::transport {
namespace {

constexpr std::uint32_t loans_per_fresh_fragment = 8;

struct Loan {
    Fragment* fragment;
    int holder; // no_holder while it is spare
};
constexpr int no_holder = -1;

std::array<Loan, fragments_per_rank> loans;
std::uint32_t fragments_in_use = 0;
std::uint32_t next_to_lend = 0;
std::uint64_t loans_made = 0;

Loan* spare_fragment() {
    for (std::uint32_t tried = 0; tried < fragments_in_use; ++tried) {
        if (next_to_lend >= fragments_in_use)
            next_to_lend = 0;
        if (Loan& loan = loans[next_to_lend++]; loan.holder == no_holder)
            return &loan;
    }
    return nullptr;
}

Loan* fresh_fragment() {
    if (fragments_in_use == fragments_per_rank)
        return nullptr;
    const Place place = own_fragment(fragments_in_use);
    Loan& loan = loans[fragments_in_use];
    loan.fragment = static_cast<Fragment*>(translate(place));
    loan.fragment->self = place;
    loan.fragment->index = fragments_in_use++;
    return &loan;
}

} // namespace

Fragment* lend_fragment(int peer) {
    Loan* loan =
        loans_made / loans_per_fresh_fragment > fragments_in_use ? fresh_fragment() : nullptr;
    if (!loan)
        loan = spare_fragment();
    // A rank that only sends would otherwise never get its fragments back.
    if (!loan && poll_inbox()) {
        wake_local_threads();
        loan = spare_fragment();
    }
    if (!loan)
        loan = fresh_fragment();
    if (!loan)
        return nullptr;
    ++loans_made;
    loan->holder = peer;
    return loan->fragment;
}

bool holds_fragment(int peer) {
    return std::ranges::count(std::span(loans).first(fragments_in_use), peer, &Loan::holder) > 0;
}

void reclaim_fragment(Fragment& fragment) {
    loans[fragment.index].holder = no_holder;
}

} // namespace minimpi::transport
