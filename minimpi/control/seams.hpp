// The calls through which minimpi tells a scheduler what happens. Each is one branch without one.
#pragma once

#include "control/hooks.hpp"

namespace minimpi::control {

inline constinit const Hooks* hooks = nullptr;

inline bool attached() {
    return __builtin_expect(hooks != nullptr, false);
}

// Peers are world ranks.
inline Token start(const Operation& operation) {
    return attached() ? hooks->start(operation) : no_token;
}

inline void match(Token receive, Token send) {
    if (receive != no_token) [[unlikely]]
        hooks->match(receive, send);
}

// Clears the token, so that a second call does nothing.
inline void finish(Token& operation) {
    if (operation != no_token) [[unlikely]] {
        hooks->finish(operation);
        operation = no_token;
    }
}

inline void awaits(Token operation, std::int32_t peer) {
    if (attached())
        hooks->awaits(operation, peer);
}

inline void poll_failed() {
    if (attached())
        hooks->poll_failed();
}

bool ask_scheduler(ChoiceKind kind, Token operation, bool by_itself);

// A choice between yes and no. `by_itself` is the answer when nothing is attached.
inline bool ask(ChoiceKind kind, Token operation, bool by_itself) {
    return attached() ? ask_scheduler(kind, operation, by_itself) : by_itself;
}

// An operation that is over when its call returns.
class ScopedOperation {
public:
    explicit ScopedOperation(const Operation& operation) : token_(start(operation)) {}
    ~ScopedOperation() { finish(token_); }
    ScopedOperation(const ScopedOperation&) = delete;
    ScopedOperation& operator=(const ScopedOperation&) = delete;

    Token token() const { return token_; }

private:
    Token token_;
};

} // namespace minimpi::control
