// Under a scheduler: how a call whose result depends on timing gets its result.
#pragma once

#include "control/seams.hpp"
#include "core/progress.hpp"

#include <vector>

namespace minimpi::control {

// What a call could return at this moment.
struct Offer {
    std::vector<Label> options;
    std::vector<Token> subjects;
    std::vector<Label> not_ready;
    bool undeniable = false; // the standard forbids "not yet"

    void add(Label option, Token subject) {
        options.push_back(option);
        subjects.push_back(subject);
    }
    void clear();
    Label put_to_scheduler(ChoiceKind kind, Token operation) const;
};

enum class Manner : bool { polls, waits };

// Waits for the job to go quiet, then lets the scheduler pick among what `gather` adds to an empty
// offer. Returns that option, or `nothing` if the call does not block.
Label settle(ChoiceKind kind, Token operation, Manner manner, FunctionRef<void(Offer&)> gather,
             NameAwaited name_awaited);

// Lets all other threads run, and messages match, until `done` or until nothing more happens.
void let_others_run(FunctionRef<bool()> done, NameAwaited name_awaited);

} // namespace minimpi::control
