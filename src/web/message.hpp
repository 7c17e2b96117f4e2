// How lists and texts reach JavaScript: as words, which it reads in the order that they are
// written.
#pragma once

#include "c/boundary.hpp"

#include <deque>
#include <span>
#include <string>

namespace mote::web {

class Message {
public:
    /// Empties it, and calls `write()`. `*words` is valid until it is next filled.
    mote_status fill(const std::uint32_t** words, const auto& write) {
        return c::guarded({}, [&] {
            words_.clear();
            texts_.clear();
            write();
            *words = words_.data();
            return MOTE_OK;
        });
    }

    /// A float takes one word, as does any whole number, truth or enumerator. A text is its address
    /// and its length. A list is its length, and then its items.
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    void add_list(const auto& items, const auto& add_item) {
        add(std::distance(items.begin(), items.end()));
        for (const auto& item : items) {
            add_item(item);
        }
    }

    void add_list(const auto& items) {
        add_list(items, [&](const auto& item) { add(item); });
    }

    /// Its address and its size in bytes. It is not copied.
    template <class T>
    void add_view(std::span<T> items) {
        add(reinterpret_cast<std::uintptr_t>(items.data()), items.size_bytes());
    }

private:
    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            add_view(std::span(texts_.emplace_back(value)));
        } else if constexpr (std::is_same_v<T, float>) {
            words_.push_back(std::bit_cast<std::uint32_t>(value));
        } else {
            words_.push_back(static_cast<std::uint32_t>(value));
        }
    }

    std::vector<std::uint32_t> words_;
    std::deque<std::string> texts_;
};

/// For answers that JavaScript reads at once. A module has one thread.
inline Message reply;

} // namespace mote::web
