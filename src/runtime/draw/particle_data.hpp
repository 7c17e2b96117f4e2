// Writes the numbers that `Batch::particle_data` has for each sprite or vertex.
#pragma once

#include "runtime/instance/instance_state.hpp"

namespace mote::detail {

class ParticleDataWriter {
public:
    /// It writes nothing if `out` is null.
    ParticleDataWriter(const Layout& layout, double time, float* out)
        : layout_(layout), time_(static_cast<float>(time)), out_(out) {}

    static std::size_t floats_for(const Layout& layout) {
        return fixed_particle_floats + layout.attribute_numbers;
    }

    [[nodiscard]] bool is_wanted() const { return out_ != nullptr; }

    /// Adds `count` records for the point that is `share` of the way from one particle to another.
    void add(const float* from, const float* to, float share, std::size_t count) {
        if (out_ == nullptr) {
            return;
        }
        const auto between = [&](std::size_t column) {
            return from[column] + (to[column] - from[column]) * share;
        };
        const float* first = out_;
        // A dead particle's trail, and one that is drawn between steps, can be past its life.
        *out_++ = minimum(between(column::age), between(column::lifespan));
        *out_++ = between(column::lifespan);
        *out_++ = to_float(std::bit_cast<std::int32_t>(from[column::id]) & 0xFFFFFF);
        *out_++ = time_;
        for (std::size_t index = 0; index < layout_.attribute_numbers; ++index) {
            *out_++ = between(layout_.attributes + index * block_lanes);
        }
        while (--count != 0) {
            out_ = std::copy_n(first, floats_for(layout_), out_);
        }
    }

    void add(const float* particle, std::size_t count = 1) { add(particle, particle, 0, count); }

private:
    const Layout& layout_;
    float time_;
    float* out_;
};

} // namespace mote::detail
