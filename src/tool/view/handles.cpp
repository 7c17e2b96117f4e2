#include "tool/view/handles.hpp"

#include "tool/view/tidy.hpp"

#include <mote/behaviours/behaviours.hpp>

#include <numbers>

namespace mote::tool {

namespace {

constexpr Vec3 nowhere{0, 0, 0};

/// A component that has not moved keeps all its digits.
Vec3 shifted(Vec3 value, Vec3 shift, float span) {
    return detail::assemble<Vec3>([&](auto i) {
        const float by = detail::component<i>(shift);
        return by == 0 ? detail::component<i>(value) : tidy(detail::component<i>(value) + by, span);
    });
}

Vec3 only(std::size_t axis, float number) {
    return {axis == 0 ? number : 0, axis == 1 ? number : 0, axis == 2 ? number : 0};
}

class HandleFinder {
public:
    HandleFinder(const ShownBlock& block, const HandleScene& scene)
        : block_(block), scene_(scene), is_emitter_(block.address.kind == "emitter"),
          shape_(block.value_or<std::string>("shape", "")),
          frame_(detail::frame_at(
              origin_of("position") +
                  block.value_or("position", block.value_or("plane_point", nowhere)),
              block.name == "MeshRotator" ? nowhere : block.value_or("rotation", nowhere))) {
        if (is_emitter_ && block.name != "Rectangle" && block.name != "Circle") {
            const Vec3 axis = normalise(block.value_or("direction", Vec3{0, 0, 1}));
            const Vec3 given = block.value_or("up", nowhere);
            const Vec3 up = given == nowhere ? detail::derived_up(axis) : normalise(given);
            axes_ = {cross(up, axis), up, axis};
        } else {
            axes_ = {frame_.x, frame_.y, frame_.z};
        }
    }

    std::vector<Handle> run() {
        for (const Parameter& parameter : block_.parameters) {
            if (block_.code.contains(parameter.name) || !matters(parameter.name)) {
                continue;
            }
            if (const Vec3* vector = std::get_if<Vec3>(&parameter.value)) {
                add_vector(parameter, *vector);
            } else if (const float* number = std::get_if<float>(&parameter.value);
                       number != nullptr && parameter.info.unit == "units") {
                add_length(parameter.name, *number);
            }
        }
        return std::move(handles_);
    }

private:
    [[nodiscard]] Vec3 origin_of(const std::string& attribute) const {
        const bool is_plane = block_.find("plane_point") != nullptr;
        const auto space = block_.value_or(
            attribute + "_space",
            block_.value_or<std::string>("space", is_plane && !scene_.is_local ? "world" : ""));
        return space == "world" ? nowhere : scene_.source;
    }

    /// A collider has the attributes of every shape, and a spline more points than it uses.
    [[nodiscard]] bool matters(const std::string& attribute) const {
        if (block_.name == "Spline" && attribute.starts_with("point")) {
            return block_.written.contains(attribute);
        }
        return shape_.empty() || attribute == "position" ||
               (attribute == "normal" && shape_ == "plane") ||
               (attribute == "radius" && (shape_ == "sphere" || shape_ == "capsule")) ||
               (attribute == "size" &&
                (shape_ == "box" || shape_ == "height_field" || shape_ == "capsule")) ||
               (attribute == "rotation" && shape_ != "sphere" && shape_ != "plane");
    }

    void add_vector(const Parameter& parameter, Vec3 value) {
        const std::string& name = parameter.name;
        const std::string_view unit = parameter.info.unit;
        if (parameter.info.is_place || name == "position") {
            handles_.push_back(position_handle(name, value, origin_of(name), scene_.reach));
        } else if (is_emitter_ && unit == "units") {
            handles_.push_back(position_handle(name, value, frame_.origin, scene_.reach));
            handles_.back().kind = Handle::Kind::point;
        } else if (name == "size") {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float now = dot(value, only(axis, 1));
                if (shape_ != "capsule" || axis == 1) {
                    add_size(name, axes_[axis], now, 0.5F, [=](float size) {
                        return value - only(axis, now) + only(axis, size);
                    });
                }
            }
        } else if (name == "rotation" && block_.find("position") != nullptr) {
            add_rotations(name, value);
        } else if (name == "direction" || name == "axis" || name.ends_with("normal")) {
            Handle handle = direction_handle(name, frame_.direction_out(value), frame_.origin,
                                             1.6F * scene_.reach);
            handle.value_after = [frame = frame_, outer = handle.value_after](Vec3 shift) {
                const Vec3 inner = frame.direction_in(std::get<Vec3>(outer(shift)));
                return shifted(inner, inner * 1e-9F, 1);
            };
            handles_.push_back(std::move(handle));
        } else if (unit.starts_with("units/")) {
            // A force may be of any size, so its arrow starts each drag at one length.
            const float scale = (value == nowhere ? 100 : length(value)) / (1.6F * scene_.reach);
            handles_.push_back({Handle::Kind::arrow, name, scene_.source + value / scale,
                                scene_.source, nowhere,
                                [=, span = scale * scene_.reach](Vec3 shift) {
                                    return shifted(value, shift * scale, span);
                                }});
        }
    }

    void add_length(const std::string& name, float value) {
        constexpr std::array<std::string_view, 3> extents{"width", "height", "depth"};
        const auto axis =
            static_cast<std::size_t>(std::ranges::find(extents, name) - extents.begin());
        const auto itself = [](float size) { return size; };
        if (axis < extents.size()) {
            add_size(name, -axes_[axis], value, 0.5F, itself);
        } else if (name == "radius" && value > 0) {
            add_size(name, Vec3{-1, 0, 0}, value, 1, itself);
        }
    }

    /// `share` is how much of the size lies between the middle and the edge. The handle of a small
    /// size stands off, so that it does not cover the position's.
    void add_size(const std::string& name, Vec3 track, float size, float share,
                  const auto& value_for) {
        handles_.push_back(
            {Handle::Kind::size, name,
             frame_.origin + track * maximum(size * share, 0.4F * scene_.reach), frame_.origin,
             track, [=, span = scene_.reach](Vec3 shift) -> Value {
                 return value_for(
                     maximum(tidy(size + dot(shift, track) / share, span), tidy(span / 50, span)));
             }});
    }

    /// Each angle turns around its axis as the later angles leave that.
    void add_rotations(const std::string& name, Vec3 degrees) {
        const float radius = 1.25F * scene_.reach;
        const std::array<Vec3, 3> applied{degrees, Vec3{0, degrees.y, degrees.z},
                                          Vec3{0, 0, degrees.z}};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Frame<float> turned = detail::frame_at(nowhere, applied[axis]);
            const Vec3 spoke = turned.direction_out(normalise(Vec3{1, 1, 1} - only(axis, 1)));
            const Vec3 track = cross(turned.direction_out(only(axis, 1)), spoke);
            handles_.push_back({Handle::Kind::rotation, name, frame_.origin + spoke * radius,
                                frame_.origin, track, [=](Vec3 shift) {
                                    const float turn = dot(shift, track) / radius * 180 /
                                                       std::numbers::pi_v<float>;
                                    return shifted(degrees, only(axis, turn), 100);
                                }});
        }
    }

    const ShownBlock& block_;
    const HandleScene& scene_;
    bool is_emitter_;
    /// A collider's.
    std::string shape_;
    Frame<float> frame_;
    /// Along its width, its height and its depth.
    std::array<Vec3, 3> axes_{};
    std::vector<Handle> handles_;
};

} // namespace

Handle position_handle(std::string attribute, Vec3 value, Vec3 origin, float reach) {
    return {Handle::Kind::position,
            std::move(attribute),
            origin + value,
            origin + value,
            nowhere,
            [=](Vec3 shift) { return shifted(value, shift, reach); }};
}

Handle direction_handle(std::string attribute, Vec3 value, Vec3 anchor, float length) {
    const Vec3 arrow = normalise(value) * length;
    return {Handle::Kind::arrow,
            std::move(attribute),
            anchor + arrow,
            anchor,
            nowhere,
            [=](Vec3 shift) {
                const Vec3 aim = arrow + shift;
                return aim == nowhere ? value : shifted(nowhere, normalise(aim), 1);
            }};
}

std::vector<Handle> handles_of(const ShownBlock& block, const HandleScene& scene) {
    const std::string& kind = block.address.kind;
    return kind == "emitter" || kind == "affector" ? HandleFinder(block, scene).run()
                                                   : std::vector<Handle>();
}

} // namespace mote::tool
