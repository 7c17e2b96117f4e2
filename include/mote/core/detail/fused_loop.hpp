// Runs a list of pieces over stored particles in one loop, a batch at a time.
#pragma once

#include <mote/core/detail/storage.hpp>
#include <mote/core/move.hpp>

#include <tuple>

namespace mote::detail {

/// Fails to compile, naming the part, unless the particle has all that the piece names.
template <class P, class Piece>
constexpr bool needs_are_met() {
    if constexpr (NamesNeeds<Piece>) {
        return []<class... Tags>(Parts<Tags...>) {
            return (ParticleNeedsPart<Tags, has<Tags, P>>::met && ...);
        }(typename Piece::Needs{});
    } else {
        return true;
    }
}

template <class P, class Policy>
inline constexpr bool policy_fits = false;
template <class P, class... Pieces>
inline constexpr bool policy_fits<P, std::tuple<Pieces...>> = (needs_are_met<P, Pieces>() && ...);

/// Whether every part that the piece may touch is vectorised.
template <class Store, class Piece>
constexpr bool may_vectorise() {
    if constexpr (NamesNeeds<Piece>) {
        return all_vectorised(typename Piece::Needs{});
    } else {
        return all_vectorised(typename Store::List{});
    }
}

/// What a pass over the particles shares.
struct Pass {
    Stream stream;
    /// Seconds that the system has played.
    float clock = 0;
};

/// The batch that a fused loop is at. Pieces are applied to it in turn.
template <class Store, class N>
class Cursor {
public:
    /// `live` lanes from `index` on hold particles; their random keys come from `serial` on.
    MOTE_INLINE Cursor(Store& store, std::size_t index, std::size_t live, Pass pass,
                       std::uint32_t serial)
        : store_(store), index_(index), live_(live), stream_(pass.stream), serial_(serial) {
        store_.read(index_, batch_);
        batch_.clock = pass.clock;
        if constexpr (has<Velocity, Many>) {
            first_velocity_ = get<const Velocity>(batch_);
        }
    }

    MOTE_INLINE void finish() { store_.write(index_, batch_); }

    template <class Piece>
    MOTE_FUSE void initialise(Prepared<Piece>& piece) {
        using Runs = std::remove_reference_t<Prepared<Piece>>;
        static_assert(Initialises<Runs, One, float>, "an initialiser needs initialise(p, random)");
        const auto call = [&](auto& p, auto random) { call_initialise(piece, p, random); };
        if constexpr (may_vectorise<Store, Piece>()) {
            run<Initialises<Runs, Many, N>>(call);
        } else {
            run<false>(call);
        }
    }

    /// An updater's `initialise`, if it has one.
    template <class Piece>
    MOTE_FUSE void apply_birth_rule(Prepared<Piece>& piece) {
        if constexpr (HasBirthRule<std::remove_reference_t<Prepared<Piece>>, One, float>) {
            initialise<Piece>(piece);
        }
    }

    template <class Piece, class LifeTag>
    MOTE_FUSE void update(Prepared<Piece>& piece, float dt, const auto&... whole_list) {
        using Runs = std::remove_reference_t<Prepared<Piece>>;
        const auto call = [&]<class M>(auto& p, BasicRandom<M> random) {
            call_update(piece, p, M(dt), random);
        };
        if constexpr (std::is_same_v<Piece, Move>) {
            move_within(
                batch_, N(dt), first_velocity_, [&](auto dies) { kill<LifeTag>(dies); },
                whole_list...);
        } else if constexpr (!Updates<Runs, One, float>) {
            static_assert(Constraint<Runs>, "an updater needs update(p, dt)");
        } else if constexpr (may_vectorise<Store, Piece>()) {
            if constexpr (NamesChanges<Runs> && Updates<Runs, Many, N>) {
                std::uint32_t& written = slot_of(typename Piece::Needs{}).written;
                const std::uint32_t before = written;
                run<true>(call);
                written = before | piece.changed_components();
            } else {
                run<Updates<Runs, Many, N>>(call);
            }
        } else {
            run<false>(call);
        }
    }

private:
    using One = typename Store::template Batch<float>;
    using Many = typename Store::template Batch<N>;

    template <class First, class... Others>
    MOTE_INLINE Slot<First, N>& slot_of(Parts<First, Others...> /*needs*/) {
        return batch_.template slot<First>();
    }

    template <class LifeTag>
    MOTE_FUSE void kill(auto dies) {
        constexpr ComponentOf<LifeTag> none{};
        if constexpr (fits_lanes<LifeTag, N> && Number<ComponentOf<LifeTag>>) {
            auto& life = get<LifeTag>(batch_);
            life = static_cast<Widened<LifeTag, N>>(select(dies, none, life));
        } else if constexpr (Plain<N>) {
            get<LifeTag>(batch_) = none;
        } else {
            for (std::uint32_t lanes = lane_bits(dies); lanes != 0; lanes &= lanes - 1) {
                store_.template columns<LifeTag>()[0][index_ + static_cast<std::size_t>(
                                                                   std::countr_zero(lanes))] = none;
            }
        }
    }

    template <bool Vectorised>
    MOTE_FUSE void run(const auto& call) {
        ++purpose_;
        if constexpr (Vectorised) {
            call(batch_, BasicRandom<N>(stream_.key(count_from<N>(serial_)), purpose_));
        } else {
            store_.write(index_, batch_);
            for (std::uint32_t lane = 0; lane < live_; ++lane) {
                One one;
                one.clock = batch_.clock;
                store_.read(index_ + lane, one);
                call(one, Random(stream_.key(serial_ + lane), purpose_));
                store_.write(index_ + lane, one);
            }
            store_.read(index_, batch_);
        }
    }

    Store& store_;
    std::size_t index_;
    std::size_t live_;
    Stream stream_;
    std::uint32_t serial_;
    std::uint32_t purpose_ = 0;
    Many batch_;
    Vector3<N> first_velocity_{0.0F, 0.0F, 0.0F};
};

template <class Piece>
concept NamesHelp = requires { Piece::help; };

/// A small behaviour, whose members are all `const`, is copied, so that the compiler knows that no
/// store to a particle does, and keeps its parameters in registers.
template <class Piece>
using Held = std::conditional_t<std::is_trivially_copyable_v<Piece> && sizeof(Piece) <= 64 &&
                                    NamesHelp<Piece>,
                                std::remove_reference_t<Prepared<Piece>>, Prepared<Piece>>;

/// A policy's pieces, prepared for one pass.
template <class Policy, class Indices = std::make_index_sequence<std::tuple_size_v<Policy>>>
class PreparedPolicy;

template <class... Pieces, std::size_t... Index>
class PreparedPolicy<std::tuple<Pieces...>, std::index_sequence<Index...>> {
public:
    MOTE_INLINE explicit PreparedPolicy([[maybe_unused]] std::tuple<Pieces...>& policy)
        : pieces_(prepared(std::get<Index>(policy))...) {}

    MOTE_FUSE void initialise([[maybe_unused]] auto& cursor) {
        (cursor.template initialise<Pieces>(std::get<Index>(pieces_)), ...);
    }

    MOTE_FUSE void apply_birth_rules([[maybe_unused]] auto& cursor) {
        (cursor.template apply_birth_rule<Pieces>(std::get<Index>(pieces_)), ...);
    }

    template <class LifeTag>
    MOTE_FUSE void update([[maybe_unused]] auto& cursor, [[maybe_unused]] float dt) {
        static_assert((std::is_same_v<Pieces, Move> || ...) ||
                          !(Constraint<std::remove_reference_t<Prepared<Pieces>>> || ...),
                      "a constraint acts within the move: add Move{} to the updaters");
        (update_with<Pieces, LifeTag>(cursor, std::get<Index>(pieces_), dt), ...);
    }

    /// Whether some pieces say what they change, and it is only Y of a vector or a colour's alpha.
    [[nodiscard]] MOTE_INLINE bool changes_the_usual() const {
        return (NamesChanges<Held<Pieces>> || ...) &&
               (is_usual<Pieces>(std::get<Index>(pieces_)) && ...);
    }

private:
    template <class Piece>
    MOTE_INLINE static bool is_usual(const auto& prepared) {
        if constexpr (NamesChanges<Held<Piece>>) {
            return prepared.changed_components() ==
                   (has<Colour, typename Piece::Needs> ? alpha_alone : y_alone);
        } else {
            return true;
        }
    }

    template <class Piece, class LifeTag>
    MOTE_FUSE void update_with(auto& cursor, Prepared<Piece>& piece, float dt) {
        cursor.template update<Piece, LifeTag>(piece, dt, std::get<Index>(pieces_)...);
    }

    std::tuple<Held<Pieces>...> pieces_;
};

/// Calls `body(cursor)` for each batch of `count` particles from `first` on.
template <class N, class Store>
MOTE_FUSE void for_each_batch(Store& store, std::size_t first, std::size_t count, Pass pass,
                              std::uint32_t first_serial, const auto& body) {
    for (std::size_t done = 0; done < count; done += lane_count<N>) {
        Cursor<Store, N> cursor(store, first + done, minimum(count - done, lane_count<N>), pass,
                                first_serial + static_cast<std::uint32_t>(done));
        body(cursor);
        cursor.finish();
    }
}

} // namespace mote::detail
