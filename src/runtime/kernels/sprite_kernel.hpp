// From a page of particles to sprite records.
#pragma once

#include "runtime/kernels/draw_program.hpp"
#include "runtime/kernels/heading.hpp"

#include <mote/behaviours/cone.hpp>
#include <mote/behaviours/detail/quaternion.hpp>
#include <mote/behaviours/detail/solid.hpp>

namespace mote::detail {

template <class N>
MOTE_FUSE Channels<N> tinted_colour(const SpriteProgram& program, const float* at) {
    Channels<N> colour = column_or<N>(at, program.layout.colour, program.colour);
    colour.a = program.layout.alpha != 0 ? load<N>(at + program.layout.alpha) : colour.a;
    return colour * program.tint;
}

/// `Owner` keeps the symbols apart, as in `KernelsOf`.
template <class N, class Owner>
class SpriteKernel {
public:
    MOTE_FLATTEN static void write_sprites(const SpriteProgram& shared, const Page& page,
                                           Sprite* sprites, const std::uint32_t* places,
                                           Upcoming upcoming) {
        const SpriteProgram program = shared;
        const Billboard& billboard = program.billboard;
        const bool turns_each = billboard.accurate_facing ||
                                billboard.type == BillboardType::oriented_self ||
                                billboard.type == BillboardType::perpendicular_self;
        const Axes<float> common = axes_of(program, Vec3{}, Vec3{});

        const std::size_t count = page.count;
        const bool streams =
            program.streams && std::bit_cast<std::uintptr_t>(sprites) % line_bytes == 0;
        std::size_t first = 0;
#if defined(MOTE_WASM)
        // A browser's compiler does poorly with the many branches of the loop below.
        if (!turns_each && places == nullptr && is_plain(program)) {
            first = write_plain(program, page, common, sprites);
        }
#endif
        upcoming.divide((count + width - 1) / width);
        for (; first < count; first += width) {
            upcoming.fetch_share();
            const float* at = program.layout.particle(page.data, first);
            const Vector3<N> position = load_vector<N>(at + column::position);
            const Axes<N> axes = turns_each ? axes_of(program, position, heading_of(program, at))
                                            : Axes<N>{common.x, common.y};
            Record record = record_of(program, at, position, axes);
            const auto place_of = [&](std::size_t lane) {
                return sprites + (places != nullptr ? places[first + lane] : first + lane);
            };
            if (streams) {
                write<Batched<N>>(record, count - first, place_of);
            } else if (first + width > count || places != nullptr) {
                write<false>(record, count - first, place_of);
            } else {
                write<false>(record, width,
                             [&](std::size_t lane) { return sprites + first + lane; });
            }
        }
    }

    MOTE_FLATTEN static Range write_keys(const SpriteProgram& shared, const Page& page,
                                         std::uint32_t* ids, float* depths, Upcoming upcoming) {
        const SpriteProgram program = shared;
        const std::size_t whole = page.count / width * width;
        N least = Bounds::endless;
        N greatest = -Bounds::endless;
        upcoming.divide(whole / width);
        for (std::size_t index = 0; index < whole; index += width) {
            upcoming.fetch_share();
            const N depth = write_key<N>(program, page, index, ids, depths);
            least = minimum(depth, least);
            greatest = maximum(depth, greatest);
        }
        for (std::size_t index = whole; index < page.count; ++index) {
            const auto depth = write_key<float>(program, page, index, ids, depths);
            least = minimum(depth, least);
            greatest = maximum(depth, greatest);
        }
        Range range{Bounds::endless, -Bounds::endless};
        for (std::size_t lane = 0; lane < width; ++lane) {
            range.min = minimum(std::bit_cast<std::array<float, width>>(least)[lane], range.min);
            range.max = maximum(std::bit_cast<std::array<float, width>>(greatest)[lane], range.max);
        }
        return range;
    }

    static constexpr std::size_t record_floats = sizeof(Sprite) / sizeof(float);
    /// The numbers of a `Sprite`.
    using Record = std::array<N, record_floats>;

    /// For a GPU, where each particle works out its own axes.
    static Record record_at(const SpriteProgram& program, const float* at) {
        const Vector3<N> position = load_vector<N>(at + column::position);
        return record_of(program, at, position,
                         axes_of(program, position, heading_of(program, at)));
    }

private:
    static constexpr std::size_t width = lane_count<N>;

    /// The quad's right and up, for a particle of size 1.
    template <class M>
    struct Axes {
        Vector3<M> x;
        Vector3<M> y;
    };

    /// The velocity, or at rest the way that the particle last moved.
    static Vector3<N> heading_of(const SpriteProgram& program, const float* at) {
        const Vector3<N> velocity = load_vector<N>(at + column::velocity);
        if (program.layout.heading == 0) {
            return velocity;
        }
        const Vector3<N> kept = load_vector<N>(at + program.layout.heading);
        return select(has_direction(velocity, kept), velocity, kept);
    }

    template <class M>
    static Axes<M> axes_of(const SpriteProgram& program, const Vector3<M>& position,
                           const Vector3<M>& velocity) {
        const Billboard& billboard = program.billboard;
        const bool is_own = billboard.type == BillboardType::oriented_self ||
                            billboard.type == BillboardType::perpendicular_self;
        Vector3<M> axis = billboard.common_direction;
        if (is_own) {
            axis = normalise(velocity);
        }
        if (billboard.type == BillboardType::perpendicular_common ||
            billboard.type == BillboardType::perpendicular_self) {
            const Vector3<M> across = cross(billboard.common_up_vector, axis);
            const Vector3<M> x = is_own ? normalise(across) : across;
            return {x, cross(axis, x)};
        }
        Vector3<M> view = program.camera_forward;
        if (billboard.accurate_facing) {
            view = normalise(position - program.camera_position);
        }
        if (billboard.type != BillboardType::point) {
            return {normalise(cross(view, axis)), axis};
        }
        if (billboard.accurate_facing) {
            const Vector3<M> x = normalise(cross(view, program.camera_up));
            return {x, cross(x, view)};
        }
        return {program.camera_right, program.camera_up};
    }

    /// A copy of the mesh is turned by the particle's rotation.
    static Axes<N> mesh_axes(const SpriteProgram& program, const float* at) {
        N turns = column_or<N>(at, program.layout.rotation, 0.0F) / 360.0F;
        Vector3<N> pivot = Vec3{0, 1, 0};
        Axes<N> axes{Vec3{1, 0, 0}, pivot};
        if (program.layout.mesh_rotation != 0) {
            const Vector4<N> rotation = column_or<N>(at, program.layout.mesh_rotation, Vec4{});
            pivot = rotated(rotation, pivot);
            axes = {rotated(rotation, axes.x), pivot};
        } else if (program.mesh_orientation == MeshOrientation::tumble) {
            BasicRandom<N> random(reinterpret<std::uint32_t>(load<N>(at + column::id)), 0);
            pivot = normalise(random.in_cube());
            turns += random.unit();
        } else if (program.mesh_orientation == MeshOrientation::along_velocity) {
            pivot = normal_along(heading_of(program, at));
            axes = {derived_up(pivot), pivot};
        }
        const Vector2<N> angle = unit_circle(turns);
        return {turned(axes.x, pivot, angle), turned(axes.y, pivot, angle)};
    }

    /// Lengthens a sprite by its speed. One that faces the camera also turns to lie along it.
    static void stretch(const SpriteProgram& program, const float* at, Axes<N>& axes,
                        Vector2<N>& half) {
        Vector3<N> velocity =
            load_vector<N>(at + column::velocity) * column_or<N>(at, program.layout.pace, 1.0F);
        if (program.billboard.type == BillboardType::point) {
            const Vector2<N> seen{dot(velocity, axes.x), dot(velocity, axes.y)};
            const Vector3<N> heading = heading_of(program, at);
            const Vector2<N> aim{dot(heading, axes.x), dot(heading, axes.y)};
            const Vector2<N> way = select(length(aim) > 1e-18F, normalise(aim), Vec2{0, 1});
            velocity = axes.x * seen.x + axes.y * seen.y;
            axes = {axes.x * way.y - axes.y * way.x, axes.x * way.x + axes.y * way.y};
        }
        half.y += minimum(length(velocity), largest_magnitude) *
                  (0.5F * program.billboard.stretch * program.size_scale);
    }

    MOTE_FUSE static Vector2<N> half_size(const SpriteProgram& program, const float* at) {
        return column_or<N>(at, program.layout.size, program.size) * (0.5F * program.size_scale);
    }

    static Record record_of(const SpriteProgram& program, const float* at,
                            const Vector3<N>& position, Axes<N> axes) {
        const Layout& layout = program.layout;
        Vector2<N> half = half_size(program, at);
        if (program.is_mesh) {
            axes = mesh_axes(program, at);
            half *= 2.0F;
        } else if (program.billboard.stretch > 0) {
            stretch(program, at, axes, half);
        }
        Vector3<N> right = axes.x * half.x;
        Vector3<N> up = axes.y * half.y;

        N rotation = column_or<N>(at, layout.rotation, 0.0F);
        if (program.is_mesh) {
            rotation = 0.0F;
            if (layout.mesh_scale != 0) {
                // The size along Z goes to the sprite writer in place of the texture's rotation.
                const Vector3<N> scale = maximum(load_vector<N>(at + layout.mesh_scale), 1e-6F);
                right *= scale.x;
                up *= scale.y;
                rotation = absolute(half.x) * scale.z;
            }
        } else if (layout.rotation != 0 &&
                   program.billboard.rotation_type == RotationType::vertex) {
            const Vector2<N> turn = unit_circle(rotation / 360.0F);
            const Vector3<N> front = normalise(cross(axes.x, axes.y));
            right = right * turn.x - cross(front, right) * turn.y;
            up = up * turn.x - cross(front, up) * turn.y;
            rotation = 0.0F;
        }

        Vector3<N> centre = position;
        if (program.centring != Vec2{0, 0}) {
            centre += right * program.centring.x + up * program.centring.y;
        }
        if (program.is_local) {
            centre = program.to_world(centre) + program.world_origin;
            right = program.to_world(right);
            up = program.to_world(up);
        }

        return record_of(program, at, centre, rotation, right, up);
    }

    MOTE_FUSE static Record record_of(const SpriteProgram& program, const float* at,
                                      const Vector3<N>& centre, N rotation, const Vector3<N>& right,
                                      const Vector3<N>& up) {
        Channels<N> colour = tinted_colour<N>(program, at);
        colour = program.premultiplies ? premultiplied(colour) : colour;
        return {centre.x, centre.y, centre.z, rotation,
                right.x,  right.y,  right.z,  column_or<N>(at, program.layout.cell, 0.0F),
                up.x,     up.y,     up.z,     load<N>(at + column::id),
                colour.r, colour.g, colour.b, colour.a};
    }

    /// Whether each sprite is centred on its particle, and only its size changes its axes.
    static bool is_plain(const SpriteProgram& program) {
        return !program.is_mesh && !program.is_local && program.billboard.stretch <= 0 &&
               program.centring == Vec2{0, 0} &&
               (program.layout.rotation == 0 ||
                program.billboard.rotation_type != RotationType::vertex);
    }

    /// Writes the page's whole batches, and returns how many sprites those are.
    MOTE_FUSE static std::size_t write_plain(const SpriteProgram& program, const Page& page,
                                             const Axes<float>& common, Sprite* sprites) {
        const std::size_t whole = page.count / width * width;
        const Axes<N> axes{common.x, common.y};
        for (std::size_t first = 0; first < whole; first += width) {
            const float* at = program.layout.particle(page.data, first);
            const Vector2<N> half = half_size(program, at);
            Record record = record_of(program, at, load_vector<N>(at + column::position),
                                      column_or<N>(at, program.layout.rotation, 0.0F),
                                      axes.x * half.x, axes.y * half.y);
            write<false>(record, width, [&](std::size_t lane) { return sprites + first + lane; });
        }
        return whole;
    }

    /// Writes at most the first `count` lanes, each to `place_of(lane)`.
    template <bool Streams>
    static void write(Record& record, std::size_t count, const auto& place_of) {
        constexpr std::size_t groups = record_floats / width;
        for_indices<groups>([&](auto group) { transpose(&record[group * width]); });
        for_indices<width>([&](auto lane) {
            if (lane < count) {
                auto* bytes = static_cast<std::byte*>(static_cast<void*>(place_of(lane)));
                for_indices<groups>([&](auto group) {
                    void* to = bytes + group * sizeof(N);
                    const N& row = record[group * width + lane];
                    if constexpr (Streams) {
                        row.stream(static_cast<float*>(to));
                    } else if constexpr (Batched<N>) {
                        store(static_cast<float*>(to), row);
                    } else {
                        std::memcpy(to, &row, sizeof(N));
                    }
                });
            }
        });
    }

    template <class M>
    static M write_key(const SpriteProgram& program, const Page& page, std::size_t index,
                       std::uint32_t* ids, float* depths) {
        const float* at = program.layout.particle(page.data, index);
        store(ids + index, reinterpret<std::uint32_t>(load<M>(at + column::id)));
        if (depths == nullptr) {
            return 0.0F;
        }
        const M result = program.depth_of(load_vector<M>(at + column::position));
        store(depths + index, result);
        return result;
    }
};

} // namespace mote::detail
