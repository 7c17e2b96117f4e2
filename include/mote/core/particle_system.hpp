// A particle system assembled at compile time from parts and policies.
#pragma once

#include <mote/core/detail/fused_loop.hpp>
#include <mote/core/policy.hpp>

#include <mote/core/detail/push_macros.hpp>

namespace mote {

/// The default death trigger, which does nothing.
struct NoTrigger {
    void operator()(const auto& /*dead*/) const {}
};

/// Chooses the life part by its index in the particle's list of parts, instead of by its tag. The
/// first part is 0.
template <std::size_t Index>
struct PartAt {};

namespace detail {

template <class P, class Choice>
struct ChosenPart {
    using Tag = Choice;
};
template <class... Tags, std::size_t Index>
struct ChosenPart<Particle<Tags...>, PartAt<Index>> {
    using Tag = std::tuple_element_t<Index, std::tuple<Tags...>>;
};

} // namespace detail

/// A system of up to `Capacity` particles. They are stored inside the object, so it never
/// allocates. Use `make_system` to avoid writing out the type.
///
/// `Trigger` is called for each particle that dies, as `(dead)` or `(dead, system)`. `Batch` is the
/// number type that the loops use. By default it is the widest SIMD type that your compiler flags
/// allow, and it can also be `float`.
template <class P, class LifePart, std::size_t Capacity, class Initialiser, class Updater,
          class Trigger = NoTrigger, class Batch = detail::NativeFloat>
class ParticleSystem {
    using Store = detail::Storage<P, Capacity>;
    using LifeTag = typename detail::ChosenPart<P, LifePart>::Tag;
    static constexpr bool well_formed = detail::ParticleNeedsPart<LifeTag, has<LifeTag, P>>::met &&
                                        detail::policy_fits<P, Initialiser> &&
                                        detail::policy_fits<P, Updater>;
    static_assert(well_formed || !well_formed); // runs the checks here, where errors are short

public:
    explicit ParticleSystem(Initialiser initialiser = Initialiser(), Updater updater = Updater(),
                            Trigger trigger = Trigger())
        : initialiser_(std::move(initialiser)), updater_(std::move(updater)),
          trigger_(std::move(trigger)) {}

    /// Spawns `count` particles, or as many as there is room for, and returns how many it spawned.
    /// For each, it runs the initialiser, then the `extra` pieces, and then the `initialise` of any
    /// updater piece that has one.
    template <class... Extra>
    MOTE_FLATTEN std::size_t emit(std::size_t count, Extra... extra) {
        count = minimum(count, Capacity - size_);
        if constexpr (well_formed && detail::policy_fits<P, Policy<Extra...>>) {
            Policy<Extra...> extras(std::move(extra)...);
            detail::PreparedPolicy<Initialiser> first(initialiser_);
            detail::PreparedPolicy<Policy<Extra...>> second(extras);
            detail::PreparedPolicy<Updater> third(updater_);
            store_.fill_with_initial(size_, count);
            detail::for_each_batch<Batch>(store_, size_, count, pass(0), born_, [&](auto& at) {
                first.initialise(at);
                second.initialise(at);
                third.apply_birth_rules(at);
            });
        }
        size_ += count;
        born_ += static_cast<std::uint32_t>(count);
        return count;
    }

    /// The same as `emit`, for programs in which Qt's macro hides that name.
    template <class... Extra>
    std::size_t spawn(std::size_t count, Extra... extra) {
        return emit(count, std::move(extra)...);
    }

    /// Runs the updater on every particle. It then removes those whose life is 0 or less, and calls
    /// the trigger with the final state of each. The trigger may spawn particles, even into this
    /// system, where the dead particle's slot is already free. They are first updated in the next
    /// call.
    void update(float dt) {
        if constexpr (well_formed) {
            time_ += dt;
            run_updater(dt);
            remove_dead();
        }
    }

    /// Removes every particle. No trigger is called.
    void reset() { size_ = 0; }

    /// Restarts the random numbers. The same seed and the same calls always give the same
    /// particles.
    void seed(std::uint32_t value) {
        seed_ = value;
        born_ = 0;
        steps_ = 0;
        time_ = 0;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }

    /// Iterate over views of the live particles, whose parts you reach with `get<Tag>(view)`. An
    /// update changes the particles' order.
    auto begin() { return detail::ViewIterator<Store>(store_, 0); }
    auto end() { return detail::ViewIterator<Store>(store_, size_); }
    [[nodiscard]] auto begin() const { return detail::ViewIterator<const Store>(store_, 0); }
    [[nodiscard]] auto end() const { return detail::ViewIterator<const Store>(store_, size_); }
    auto operator[](std::size_t index) { return detail::View<Store>(store_, index); }
    auto operator[](std::size_t index) const { return detail::View<const Store>(store_, index); }

    /// Returns one part of all the live particles, as a span. For a vector or a colour, it returns
    /// one span for each component, as in `spans<Position>().y`.
    template <class Tag>
    auto spans() {
        return spans_of<Tag>(store_);
    }
    template <class Tag>
    [[nodiscard]] auto spans() const {
        return spans_of<Tag>(store_);
    }

    /// Return a piece, chosen by its type or its index, so that you can change it between calls.
    template <class Piece>
    Piece& initialiser() {
        return std::get<Piece>(initialiser_);
    }
    template <std::size_t Index>
    auto& initialiser() {
        return std::get<Index>(initialiser_);
    }
    template <class Piece>
    Piece& updater() {
        return std::get<Piece>(updater_);
    }
    template <std::size_t Index>
    auto& updater() {
        return std::get<Index>(updater_);
    }
    Trigger& trigger() { return trigger_; }

private:
    template <class Tag>
    [[nodiscard]] auto spans_of(auto& store) const {
        return detail::assemble<typename Tag::Value>(
            [&](auto i) { return std::span(store.template columns<Tag>()[i].data(), size_); });
    }

    [[nodiscard]] detail::Pass pass(std::uint32_t step) const {
        return {{seed_, step}, static_cast<float>(time_)};
    }

    MOTE_FLATTEN void run_updater(float dt) {
        detail::PreparedPolicy<Updater> pieces(updater_);
        const auto update = [&](auto& at) { pieces.template update<LifeTag>(at, dt); };
        const detail::Pass now = pass(++steps_);
        // NOLINTNEXTLINE(bugprone-branch-clone): the compiler can specialise the first branch
        if (pieces.changes_the_usual()) {
            detail::for_each_batch<Batch>(store_, 0, size_, now, 0, update);
        } else {
            detail::for_each_batch<Batch>(store_, 0, size_, now, 0, update);
        }
    }

    // This goes backwards, so that a particle that fills a freed slot is not examined again. That
    // includes one that the trigger has just spawned.
    void remove_dead() {
        using Scan = std::conditional_t<detail::is_vectorised<LifeTag>, Batch, float>;
        constexpr std::size_t width = detail::lane_count<Scan>;
        constexpr std::size_t stretch = 64;
        constexpr detail::ComponentOf<LifeTag> none{};
        const auto& life = store_.template columns<LifeTag>()[0];
        for (std::size_t end = size_; end > 0;) {
            const std::size_t first = (end - 1) / stretch * stretch;
            std::uint64_t dead = 0;
            for (std::size_t lane = 0; lane < stretch; lane += width) {
                dead |= std::uint64_t{detail::lane_bits(detail::load<Scan>(&life[first + lane]) <=
                                                        none)}
                        << lane;
            }
            for (dead &= ~std::uint64_t{0} >> (first + stretch - end); dead != 0;
                 dead ^= std::bit_floor(dead)) {
                const std::size_t index =
                    first + stretch - 1 - static_cast<std::size_t>(std::countl_zero(dead));
                if (index < size_ && life[index] <= none) { // a trigger may have reset us
                    remove(index);
                }
            }
            end = first;
        }
    }

    void remove(std::size_t index) {
        typename Store::template Batch<float> dead;
        store_.read(index, dead);
        store_.copy(--size_, index);
        if constexpr (std::is_invocable_v<Trigger&, const decltype(dead)&, ParticleSystem&>) {
            trigger_(std::as_const(dead), *this);
        } else {
            trigger_(std::as_const(dead));
        }
    }

    Store store_;
    Initialiser initialiser_;
    Updater updater_;
    Trigger trigger_;
    std::size_t size_ = 0;
    std::uint32_t seed_ = 1;
    std::uint32_t born_ = 0;
    std::uint32_t steps_ = 0;
    double time_ = 0;
};

/// Creates a system: `make_system<Particle<…>, capacity>(initialisers(…), updaters(…), trigger)`.
/// If the life part is not `Life`, name it in a third template argument, as a tag or as
/// `PartAt<index>`.
template <class P, std::size_t Capacity, class LifePart = Life, class Initialiser, class Updater,
          class Trigger = NoTrigger>
auto make_system(Initialiser initialiser, Updater updater, Trigger trigger = Trigger()) {
    return ParticleSystem<P, LifePart, Capacity, Initialiser, Updater, Trigger>(
        std::move(initialiser), std::move(updater), std::move(trigger));
}

} // namespace mote

#include <mote/core/detail/pop_macros.hpp>
