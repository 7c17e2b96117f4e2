// A behaviour's type, erased: all that an effect needs in order to run it.
#pragma once

#include <mote/runtime/description.hpp>
#include <mote/runtime/detail/traits.hpp>

#include <span>

namespace mote::detail {

using StockParts =
    Parts<Position, Velocity, Life, Lifespan, Colour, Size, Rotation, Spin, Cell, CellOffset, Pace>;

template <class Tag>
inline char part_anchor = 0;

/// A stock part's place in the list, which holds across shared libraries; for others, an address.
template <class Tag>
std::uintptr_t part_key() {
    return []<class... Stock>(Parts<Stock...>) {
        std::uintptr_t place = 0;
        const bool is_stock = ((++place, std::is_same_v<Tag, Stock>) || ...);
        return is_stock ? place : std::bit_cast<std::uintptr_t>(&part_anchor<Tag>);
    }(StockParts{});
}

struct PartInfo {
    std::uintptr_t key;
    /// The bits of each component at birth.
    std::vector<float> initial;
    /// The name of the script's attribute that it is, if the system declares one.
    std::string_view attribute{};
};

template <class Tag>
PartInfo part_info() {
    PartInfo info{part_key<Tag>(), {}};
    for_components<typename Tag::Value>(
        [&](auto i) { info.initial.push_back(std::bit_cast<float>(component<i>(Tag::initial))); });
    if constexpr (requires { std::string_view(Tag::attribute); } &&
                  std::is_same_v<ComponentOf<Tag>, float>) {
        info.attribute = Tag::attribute;
    }
    return info;
}

struct BuiltStage {
    std::shared_ptr<const void> state;
    Traits traits;
};

template <class T>
BuiltStage build_from(T behaviour, const Staging& staging = {}) {
    // The prepared form may point into the behaviour, so they are kept together.
    struct Pair {
        const T source;
        Prepared<const T> state;
        Pair(T&& from, const Staging& where)
            : source(std::move(from)), state(prepared(source, where)) {}
    };
    const auto pair = std::make_shared<const Pair>(std::move(behaviour), staging);
    return {{pair, &pair->state}, traits_of(pair->source, pair->state)};
}

template <class T>
Parameters parameters_of([[maybe_unused]] T& behaviour) {
    Parameters list;
    if constexpr (requires { behaviour.declare(list); }) {
        behaviour.declare(list);
    }
    return list;
}

/// The settings must have been checked.
template <class T>
T with_settings(std::span<const Setting> settings) {
    T behaviour{};
    const Parameters list = parameters_of(behaviour);
    for (const Setting& setting : settings) {
        list.find(setting.name)->assign(setting.value);
    }
    return behaviour;
}

/// One instance's own copy of a behaviour, for attributes that expressions give.
class Tunable {
public:
    struct Ready {
        /// Valid until the next `prepare`.
        const void* state = nullptr;
        Traits traits;
    };

    virtual ~Tunable() = default;
    /// They assign to this copy.
    virtual Parameters parameters() = 0;
    [[nodiscard]] virtual bool has_problem() const = 0;
    virtual Ready prepare(const Staging& staging) = 0;
};

template <class T>
class TunableOf final : public Tunable {
public:
    explicit TunableOf(std::span<const Setting> settings) : source_(with_settings<T>(settings)) {}

    Parameters parameters() override { return parameters_of(source_); }
    [[nodiscard]] bool has_problem() const override {
        if constexpr (requires { source_.problem(); }) {
            return !std::string(source_.problem()).empty();
        } else {
            return false;
        }
    }
    Ready prepare(const Staging& staging) override {
        const Held& held = held_.emplace(source_, staging);
        return {std::addressof(held.state), traits_of(std::as_const(source_), held.state)};
    }

private:
    struct Held {
        Prepared<const T> state;
        Held(const T& from, const Staging& where) : state(prepared(from, where)) {}
    };

    T source_;
    std::optional<Held> held_;
};

inline constexpr std::size_t isa_count = 5;

struct StageTracers;

struct Implementation {
    std::vector<PartInfo> needs;
    /// What describes a type that is made at run time; otherwise null. Each stage that `build`
    /// makes keeps it alive.
    std::shared_ptr<const void> definition{};
    /// For all three, each setting must have been checked.
    BuiltStage (*build)(std::span<const Setting> settings, const Staging& staging,
                        const void* definition) = nullptr;
    std::unique_ptr<Tunable> (*make_tunable)(std::span<const Setting> settings,
                                             const void* definition) = nullptr;
    /// Null if the settings always go together.
    std::string (*problem)(std::span<const Setting> settings) = nullptr;
    std::array<StageKernels, isa_count> kernels{};
    /// Null for a stock behaviour, whose tracers are linked only into programs that use a GPU.
    const StageTracers* tracers = nullptr;
    bool updates_at_random = false;
    /// Its `prepare` takes a `Staging`, so it must be built again when the origin shifts.
    bool is_staged = false;
    /// With other settings than those that it was built with, it may read these.
    bool may_read_surroundings = false;
    bool may_read_birth_order = false;

    [[nodiscard]] BuiltStage build_stage(std::span<const Setting> settings,
                                         const Staging& staging) const {
        return build(settings, staging, definition.get());
    }
    [[nodiscard]] std::unique_ptr<Tunable> tunable(std::span<const Setting> settings) const {
        return make_tunable(settings, definition.get());
    }
};

/// All but the kernels.
template <class T>
Implementation implementation_of() {
    return []<class... Tags>(Parts<Tags...>) {
        using State = const std::remove_reference_t<Prepared<const T>>;
        Implementation implementation{.needs = {part_info<Tags>()...}};
        implementation.build = [](std::span<const Setting> settings, const Staging& staging,
                                  const void* /*definition*/) {
            return build_from(with_settings<T>(settings), staging);
        };
        implementation.make_tunable = [](std::span<const Setting> settings,
                                         const void* /*definition*/) {
            return std::unique_ptr<Tunable>(new TunableOf<T>(settings));
        };
        if constexpr (requires(const T& behaviour) { behaviour.problem(); }) {
            implementation.problem = [](std::span<const Setting> settings) -> std::string {
                return with_settings<T>(settings).problem();
            };
        }
        implementation.updates_at_random = UpdatesAtRandom<State, Lanes<float, Tags...>, float>;
        implementation.is_staged = IsStaged<T>;
        implementation.may_read_surroundings = ReadsSurroundings<State>;
        implementation.may_read_birth_order = requires(State& state) { state.reads_birth_order(); };
        return implementation;
    }(typename T::Needs{});
}

} // namespace mote::detail
