// The particles of one system of an instance. Each page is dense by itself, so pages can be stepped
// apart, on any thread, and growing never moves more than one.
#pragma once

#include "runtime/compile/compiled_effect.hpp"
#include "runtime/storage/memory.hpp"

namespace mote::detail {

/// Calls `visit(particle)` with the first column of each.
void for_particles(const Layout& layout, std::span<const Page> pages, const auto& visit) {
    for (const Page& page : pages) {
        for (std::size_t index = 0; index < page.count; ++index) {
            visit(layout.particle(page.data, index));
        }
    }
}

class Pages {
public:
    explicit Pages(Memory& memory) : others_(memory) {}

    [[nodiscard]] std::span<Page> all() {
        return others_.empty() ? std::span(&only_, 1) : std::span<Page>(others_);
    }
    [[nodiscard]] std::span<const Page> all() const {
        return others_.empty() ? std::span(&only_, 1) : std::span<const Page>(others_);
    }

    /// The page that follows one of these, or after the last `otherwise`.
    [[nodiscard]] const Page& after(const Page& page, const Page& otherwise) const {
        return &page != &all().back() ? (&page)[1] : otherwise;
    }

    /// Tries to have room for `total` particles in all, and returns how many there is room for.
    std::size_t make_room(std::size_t total, const CompiledSystem& system, Memory& memory) {
        return total <= capacity_ ? capacity_ : grow(total, system, memory);
    }

    /// A page that is not full; there must be one. Going round the pages in turn, and filling each,
    /// lets the gaps that deaths leave widen before births come to them.
    Page& page_with_room() {
        const std::span<Page> pages = all();
        assert(count() < capacity_);
        while (pages[cursor_].count == pages[cursor_].capacity) {
            cursor_ = cursor_ + 1 == pages.size() ? 0 : cursor_ + 1;
        }
        return pages[cursor_];
    }

    void for_each(const Layout& layout, const auto& visit) const {
        for_particles(layout, all(), visit);
    }

    /// All that decides where later births will lie.
    struct Shape {
        std::uint32_t capacity;
        std::uint32_t cursor;
    };

    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    [[nodiscard]] Shape shape() const { return {capacity_, cursor_}; }
    /// Takes the memory that `reshape` will need, and keeps the particles. False if it is short.
    [[nodiscard]] bool reserve(Shape shape, const Layout& layout, Memory& memory);
    /// The pages' counts and contents are then still to be written.
    void reshape(Shape shape, const Layout& layout, Memory& memory);

    /// Must be called before destruction.
    void release(const Layout& layout, Memory& memory);

    [[nodiscard]] Extent extent() const;
    [[nodiscard]] std::uint32_t count() const;

private:
    std::size_t grow(std::size_t total, const CompiledSystem& system, Memory& memory);
    bool add_page(const Layout& layout, Memory& memory);
    bool widen_only_page(std::size_t capacity, const Layout& layout, Memory& memory);

    /// Most instances need one small page, which is kept here until there is a second.
    Page only_;
    std::uint32_t capacity_ = 0;
    std::uint32_t cursor_ = 0;
    /// What the only page has memory for. A restored snapshot can leave its capacity below that.
    std::uint32_t room_ = 0;
    Buffer<Page> others_;
};

/// Of a particle, from its first column.
template <class T>
T read_columns(const float* at) {
    return assemble<T>([&](auto i) { return at[i * block_lanes]; });
}

/// The same for an optional part, which is at `offset` unless that is 0.
template <class T>
T columns_or(const float* particle, std::size_t offset, const T& otherwise) {
    return offset != 0 ? read_columns<T>(particle + offset) : otherwise;
}

/// `shared` gives the channels that the system does not store.
inline Rgba read_colour(const float* particle, const Layout& layout, Rgba shared) {
    shared.a = columns_or(particle, layout.alpha, shared.a);
    return columns_or(particle, layout.colour, shared);
}

inline Floats read_attribute(const float* particle, const Layout& layout,
                             const AttributeColumn& attribute) {
    std::array<float, 4> numbers{};
    for (std::size_t index = 0; index < attribute.size; ++index) {
        numbers[index] = particle[layout.attributes + (attribute.first + index) * block_lanes];
    }
    return Floats::from(numbers.data(), attribute.size);
}

inline void copy_particle(const Layout& layout, const float* from, float* to) {
    for (std::size_t at = 0; at < layout.block_floats; at += block_lanes) {
        to[at] = from[at];
    }
}

/// The stored velocity, times any `Pace`.
inline Vec3 moving_velocity(const float* particle, const Layout& layout) {
    return read_columns<Vec3>(particle + column::velocity) *
           columns_or(particle, layout.pace, 1.0F);
}

template <class T>
void write_columns(float* at, const T& value) {
    for_components<T>([&](auto i) { at[i * block_lanes] = component<i>(value); });
}

} // namespace mote::detail
