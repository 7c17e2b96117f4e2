#include "runtime/description/binding.hpp"

namespace mote::detail {

namespace {

float held_to_range(float number, const Parameter& parameter) {
    if (std::holds_alternative<bool>(parameter.value)) {
        return number != 0 ? 1 : 0;
    }
    const ParameterInfo& info = parameter.info;
    const bool is_whole = info.whole || std::holds_alternative<int>(parameter.value);
    return static_cast<float>(std::max(
        std::min<double>(is_whole ? std::round(number) : number, info.highest), info.lowest));
}

class TunableEmitter final : public Tunable {
public:
    explicit TunableEmitter(Emitter emitter)
        : emitter_(std::move(emitter)), up_(emitter_.up),
          keeps_up_(std::ranges::count(emitter_.bindings, "up", &Binding::name) == 0) {}

    Parameters parameters() override { return parameters_of(emitter_); }
    [[nodiscard]] bool has_problem() const override { return false; }
    /// Unlike a constant `direction`, a bound one does not reset `up`.
    Ready prepare(const Staging& /*staging*/) override {
        emitter_.up = keeps_up_ ? up_ : emitter_.up;
        return {&emitter_, {}};
    }

private:
    Emitter emitter_;
    Vec3 up_;
    bool keeps_up_;
};

} // namespace

Floats numbers_in(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (Compound<T>) {
                return Floats(held);
            } else if constexpr (Plain<T>) {
                return Floats(static_cast<float>(held));
            } else {
                return Floats();
            }
        },
        value);
}

Value value_for(const Parameter& parameter, const Floats& numbers) {
    return std::visit(
        [&]<class T>(const T& /*kind*/) -> Value {
            if constexpr (Compound<T> || std::is_same_v<T, float>) {
                return assemble<T>([&](auto i) { return numbers[i]; });
            } else if constexpr (std::is_same_v<T, int>) {
                return to_int(numbers[0]);
            } else {
                return numbers[0] != 0;
            }
        },
        parameter.value);
}

BlockTuner::BlockTuner(const BoundBlock& block, std::unique_ptr<Tunable> copy)
    : block_(&block), copy_(std::move(copy)), proposed_(block.attributes.size()) {
    const Parameters declared = copy_->parameters();
    parameters_.reserve(block.attributes.size());
    for (const BoundAttribute& attribute : block.attributes) {
        parameters_.push_back(declared.begin()[static_cast<std::ptrdiff_t>(attribute.place)]);
    }
}

bool BlockTuner::follow(std::span<const float> registers, std::span<Floats> accepted) {
    for (std::size_t index = 0; index < proposed_.size(); ++index) {
        std::array<float, 4> numbers{};
        for (std::size_t at = 0; at < accepted[index].size(); ++at) {
            const float number = registers[block_->attributes[index].registers[at]];
            // Adding 0 makes −0 and 0 one, since the comparison below cannot tell them apart.
            numbers[at] = std::isfinite(number) ? held_to_range(number, parameters_[index]) + 0.0F
                                                : accepted[index][at];
        }
        proposed_[index] = Floats::from(numbers.data(), accepted[index].size());
    }
    if (std::ranges::equal(proposed_, accepted)) {
        return false;
    }
    assign(proposed_);
    if (copy_->has_problem()) {
        assign(accepted);
    } else {
        std::ranges::copy(proposed_, accepted.begin());
    }
    return true;
}

void BlockTuner::assign(std::span<const Floats> values) {
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
        parameters_[index].assign(value_for(parameters_[index], values[index]));
    }
}

std::unique_ptr<Tunable> tunable_emitter(const Emitter& emitter) {
    return std::make_unique<TunableEmitter>(emitter);
}

} // namespace mote::detail
