// Attributes whose values come from expressions, and how such a value is given to its attribute.
#pragma once

#include "language/ir.hpp"

#include <mote/runtime/detail/implementation.hpp>

namespace mote::detail {

struct BoundAttribute {
    /// Among the parameters that its block declares.
    std::size_t place;
    /// Where the instance's program leaves each of its numbers.
    std::array<std::uint32_t, 4> registers;
};

/// The bound attributes of one emitter, shape or affector.
struct BoundBlock {
    std::vector<BoundAttribute> attributes{};
    /// Where their values start in `SystemCode::initial_values`.
    std::size_t first = 0;
    /// The `language::Dependence`s of them all.
    std::uint8_t depends = 0;
    /// One of them is a place, so the block ignores any shift of the origin.
    bool has_place = false;
    /// One of them is a `position` that depends on the time.
    bool moves_with_time = false;

    [[nodiscard]] bool varies() const { return depends != 0; }
};

/// It has no numbers unless the value is a bool, a number, a vector or a colour.
Floats numbers_in(const Value& value);
/// The numbers as a value of the parameter's type.
Value value_for(const Parameter& parameter, const Floats& numbers);

/// A copy of a block, with the means to give it its bound values.
class BlockTuner {
public:
    BlockTuner(const BoundBlock& block, std::unique_ptr<Tunable> copy);

    /// Gives the copy the values in `registers`, held to their ranges. `accepted` holds the last
    /// values that it took. A number that is not finite keeps its last value, and so do values that
    /// the behaviour has a `problem()` with. Returns whether it assigned anything.
    bool follow(std::span<const float> registers, std::span<Floats> accepted);
    void assign(std::span<const Floats> values);

    /// What `follow` last made of the registers, whether or not it was accepted.
    [[nodiscard]] std::span<const Floats> proposed() const { return proposed_; }
    [[nodiscard]] Tunable& copy() const { return *copy_; }
    [[nodiscard]] const BoundBlock& block() const { return *block_; }
    /// One for each bound attribute.
    [[nodiscard]] std::span<const Parameter> parameters() const { return parameters_; }

private:
    const BoundBlock* block_;
    std::unique_ptr<Tunable> copy_;
    std::vector<Parameter> parameters_;
    std::vector<Floats> proposed_;
};

/// The attributes that every emitter has, as a `Tunable`. It prepares the `Emitter` itself.
std::unique_ptr<Tunable> tunable_emitter(const Emitter& emitter);

} // namespace mote::detail
