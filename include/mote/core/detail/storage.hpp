// A policy system's particles: one array for each component, inside the object.
#pragma once

#include <mote/core/detail/lanes.hpp>
#include <mote/core/detail/wide.hpp>

#include <array>
#include <span>

namespace mote::detail {

template <class Tag, std::size_t Capacity>
struct Columns {
    // The spare lanes let a batch start at any particle. They also keep the arrays of a capacity
    // like 4096 from falling on the same cache sets.
    static constexpr std::size_t length = (Capacity + 63) / 64 * 64 + 16;
    using Column = std::array<ComponentOf<Tag>, length>;

    alignas(64) std::array<Column, component_count<typename Tag::Value>> columns{};
};

template <class P, std::size_t Capacity>
class Storage;

template <class... Tags, std::size_t Capacity>
class Storage<Particle<Tags...>, Capacity> : Columns<Tags, Capacity>... {
public:
    using List = Parts<Tags...>;
    template <class N>
    using Batch = Lanes<N, Tags...>;

    template <class Tag>
    MOTE_INLINE auto& columns() {
        return Columns<Tag, Capacity>::columns;
    }
    template <class Tag>
    [[nodiscard]] MOTE_INLINE const auto& columns() const {
        return Columns<Tag, Capacity>::columns;
    }

    template <class N>
    MOTE_INLINE void read(std::size_t index, Batch<N>& batch) const {
        (read_part<Tags, N>(index, batch), ...);
    }

    /// Stores the parts that were asked for mutably.
    template <class N>
    MOTE_INLINE void write(std::size_t index, const Batch<N>& batch) {
        (write_part<Tags, N>(index, batch), ...);
    }

    void copy(std::size_t from, std::size_t to) { (copy_part<Tags>(from, to), ...); }

    void fill_with_initial(std::size_t first, std::size_t count) {
        (fill_part<Tags>(first, count), ...);
    }

private:
    template <class Tag, class N>
    MOTE_INLINE void read_part(std::size_t index, Slot<Tag, N>& slot) const {
        if constexpr (fits_lanes<Tag, N>) {
            for_components<typename Tag::Value>(
                [&](auto i) { component<i>(slot.value) = load<N>(&columns<Tag>()[i][index]); });
            slot.written = 0;
        }
    }

    template <class Tag, class N>
    MOTE_INLINE void write_part(std::size_t index, const Slot<Tag, N>& slot) {
        if constexpr (fits_lanes<Tag, N>) {
            for_components<typename Tag::Value>([&](auto i) {
                if ((slot.written >> i & 1U) != 0) {
                    store(&columns<Tag>()[i][index], component<i>(slot.value));
                }
            });
        }
    }

    template <class Tag>
    void copy_part(std::size_t from, std::size_t to) {
        for (auto& column : columns<Tag>()) {
            column[to] = column[from];
        }
    }

    template <class Tag>
    void fill_part(std::size_t first, std::size_t count) {
        for_components<typename Tag::Value>([&](auto i) {
            for (auto& value : std::span(columns<Tag>()[i]).subspan(first, count)) {
                value = component<i>(Tag::initial);
            }
        });
    }
};

/// One stored particle. Its vectors and colours come as vectors and colours of references.
template <class Store>
class View : public Store::List {
public:
    template <class Tag>
    using Pointer = typename Tag::Value*;

    View(Store& store, std::size_t index) : store_(&store), index_(index) {}

    template <class Tag>
    [[nodiscard]] decltype(auto) part() const {
        auto& columns = store_->template columns<std::remove_const_t<Tag>>();
        if constexpr (std::is_const_v<Tag> || std::is_const_v<Store>) {
            return assemble<typename Tag::Value>([&](auto i) { return columns[i][index_]; });
        } else {
            return assemble<typename Tag::Value>(
                [&](auto i) -> auto& { return columns[i][index_]; });
        }
    }

private:
    Store* store_;
    std::size_t index_;
};

template <class Store>
class ViewIterator {
public:
    using value_type = View<Store>;
    using difference_type = std::ptrdiff_t;

    ViewIterator() = default;
    ViewIterator(Store& store, std::size_t index) : store_(&store), index_(index) {}

    View<Store> operator*() const { return {*store_, index_}; }
    ViewIterator& operator++() {
        ++index_;
        return *this;
    }
    ViewIterator operator++(int) { return {*store_, index_++}; }
    bool operator==(const ViewIterator& other) const = default;

private:
    Store* store_ = nullptr;
    std::size_t index_ = 0;
};

} // namespace mote::detail
