// A curve is a value that changes with time. It passes through any number of points, called keys.
#pragma once

#include <mote/core/vector.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace mote {

enum class Interpolation : std::uint8_t {
    linear,
    /// The curve has no corners. It levels off at both ends, and never overshoots a key.
    smooth
};

template <class T>
struct Key {
    float time;
    T value;

    bool operator==(const Key&) const = default;
};

/// A curve of floats, vectors or colours. Before its first key and after its last, it has the value
/// of that key.
template <class T>
class Curve {
public:
    Curve() = default;
    Curve(std::initializer_list<Key<T>> keys) : Curve(std::span(keys.begin(), keys.size())) {}

    /// The keys may be in any order. If several have the same time, the last of them is used.
    explicit Curve(std::span<const Key<T>> keys) {
        for (const Key<T>& key : keys) {
            const auto place = std::ranges::lower_bound(keys_, key.time, {}, &Key<T>::time);
            if (place != keys_.end() && place->time == key.time) {
                *place = key;
            } else {
                keys_.insert(place, key);
            }
        }
        for (std::size_t index = 0; index + 1 < std::max<std::size_t>(keys_.size(), 2); ++index) {
            add_piece(index);
        }
    }

    /// Returns the keys, sorted by time.
    [[nodiscard]] std::span<const Key<T>> keys() const { return keys_; }
    [[nodiscard]] bool empty() const { return keys_.empty(); }
    bool operator==(const Curve& other) const { return keys_ == other.keys_; }

    /// Returns the value at a time, or at each time in a SIMD batch. An empty curve gives zero.
    template <Number N>
    [[nodiscard]] auto at(N time, Interpolation how = Interpolation::linear) const {
        return how == Interpolation::linear ? evaluate<false>(time) : evaluate<true>(time);
    }

private:
    /// The curve between two keys, as polynomials in the fraction of the way from one to the other.
    struct Piece {
        float start;
        float end;
        float pace;
        T base;
        T rise;
        T cubic_1, cubic_2, cubic_3;
    };

    /// Uses the harmonic mean of the slopes on either side of the key, which stops the cubic from
    /// overshooting.
    [[nodiscard]] T tangent(std::size_t index, float width) const {
        if (index == 0 || index + 1 >= keys_.size()) {
            return T{};
        }
        const auto slope = [&](std::size_t from, auto i) {
            return (double{detail::component<i>(keys_[from + 1].value)} -
                    detail::component<i>(keys_[from].value)) /
                   (double{keys_[from + 1].time} - keys_[from].time);
        };
        return detail::assemble<T>([&](auto i) {
            const double before = slope(index - 1, i);
            const double after = slope(index, i);
            return before * after > 0
                       ? static_cast<float>(2 * before * after / (before + after) * width)
                       : 0.0F;
        });
    }

    void add_piece(std::size_t index) {
        if (keys_.empty()) {
            return;
        }
        const Key<T>& from = keys_[index];
        const Key<T>& to = keys_[minimum(index + 1, keys_.size() - 1)];
        const float width = to.time - from.time;
        const T rise = to.value - from.value;
        const T leaving = tangent(index, width);
        const T arriving = tangent(index + 1, width);
        pieces_.push_back({from.time, index + 2 < keys_.size() ? to.time : 1e30F,
                           1 / maximum(width, 1e-20F), from.value, rise, leaving,
                           rise * 3.0F - leaving * 2.0F - arriving,
                           leaving + arriving - rise * 2.0F});
    }

    template <bool Smooth, class N>
    [[nodiscard]] auto evaluate(N time) const {
        const auto on = [&](const Piece& piece) {
            const N u = clamp((time - piece.start) * piece.pace, 0.0F, 1.0F);
            if constexpr (Smooth) {
                return piece.base + (piece.cubic_1 + (piece.cubic_2 + piece.cubic_3 * u) * u) * u;
            } else {
                return piece.base + piece.rise * u;
            }
        };
        static constexpr Piece none{};
        auto value = on(pieces_.empty() ? none : pieces_.front());
        const bool is_long = pieces_.size() > 8;
        for (std::size_t index = 1; index < pieces_.size(); ++index) {
            const Piece& piece = pieces_[index];
            if (!is_long || any(time >= piece.start && time < piece.end)) {
                value = select(time >= piece.start, on(piece), value);
            }
        }
        return value;
    }

    std::vector<Key<T>> keys_;
    std::vector<Piece> pieces_;
};

} // namespace mote
