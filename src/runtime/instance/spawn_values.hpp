// What a burst or a sub-emitter hands to its newborns beyond a `SpawnRequest`. Few requests have
// any, so it lies in a pool beside them: an `Inheritance`, and then the target's attribute numbers.
#pragma once

#include "runtime/kernels/layout.hpp"
#include "runtime/storage/memory.hpp"

namespace mote::detail {

/// Its directions are in the same space as the request's.
struct Inheritance {
    Vec2 size_factor{1, 1};
    float rotation = 0;
    /// These two are zero unless they are inherited.
    Vec3 heading{0, 0, 0};
    Vec4 mesh_rotation{0, 0, 0, 0};
};

/// One request's numbers in a pool.
class SpawnValues {
public:
    /// It has none.
    SpawnValues() = default;
    /// `place` is a `SpawnRequest::values`.
    SpawnValues(const Buffer<float>& pool, std::uint32_t place)
        : numbers_(place != 0 ? &pool[place - 1] : nullptr) {}

    /// Adds room for a request's numbers, as a copy of `from` if that has any. Returns their place,
    /// or 0 if memory is short.
    static std::uint32_t add(Buffer<float>& pool, const Layout& target, SpawnValues from) {
        const std::size_t first = pool.size();
        const std::size_t count = head + target.attribute_numbers;
        if (!pool.reserve(first + count)) {
            return 0;
        }
        pool.truncate(first + count);
        if (from) {
            std::copy_n(from.numbers_, count, &pool[first]);
        } else {
            std::fill_n(&pool[first], count, std::numeric_limits<float>::quiet_NaN());
            SpawnValues(pool, static_cast<std::uint32_t>(first + 1)).set({});
        }
        return static_cast<std::uint32_t>(first + 1);
    }

    explicit operator bool() const { return numbers_ != nullptr; }

    [[nodiscard]] Inheritance inheritance() const {
        std::array<float, head> copy{};
        std::copy_n(numbers_, head, copy.begin());
        return std::bit_cast<Inheritance>(copy);
    }
    void set(const Inheritance& inheritance) const {
        std::ranges::copy(std::bit_cast<std::array<float, head>>(inheritance), numbers_);
    }
    /// It is NaN unless it has been given.
    [[nodiscard]] float& attribute_number(std::size_t index) const {
        return numbers_[head + index];
    }

private:
    static constexpr std::size_t head = sizeof(Inheritance) / sizeof(float);

    float* numbers_ = nullptr;
};

} // namespace mote::detail
