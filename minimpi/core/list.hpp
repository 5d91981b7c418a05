// An intrusive, doubly linked list. All zeroes is an empty list.
#pragma once

#include "core/object.hpp"

namespace minimpi {

template <class T>
struct Link {
    T* next = nullptr;
    T* previous = nullptr;
};

template <class T, Link<T> T::* link = &T::link>
class List {
public:
    bool empty() const { return front_ == nullptr; }
    T* front() const { return front_; }
    static T* next(const T& item) { return (item.*link).next; }
    static T* previous(const T& item) { return (item.*link).previous; }

    void push_back(T& item) {
        item.*link = {nullptr, back_};
        (back_ ? (back_->*link).next : front_) = &item;
        back_ = &item;
    }

    void push_front(T& item) {
        item.*link = {front_, nullptr};
        (front_ ? (front_->*link).previous : back_) = &item;
        front_ = &item;
    }

    void remove(T& item) {
        const auto [after, before] = item.*link;
        (before ? (before->*link).next : front_) = after;
        (after ? (after->*link).previous : back_) = before;
    }

    // `visit` may remove the item that it is given, and no other.
    template <class Visit>
    void for_each(Visit visit) const {
        for (T* item = front_; item;) {
            T* following = next(*item);
            visit(*item);
            item = following;
        }
    }

private:
    T* front_ = nullptr;
    T* back_ = nullptr;
};

// A list that a component constructs when it opens and destructs when it closes.
template <class T, Link<T> T::* link = &T::link>
struct ListObject : Object, List<T, link> {};

} // namespace minimpi
