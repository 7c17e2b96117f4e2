#pragma once

#include <mote/behaviours/emission_order.hpp>
#include <mote/core/parts.hpp>
#include <mote/core/table.hpp>

namespace mote {

struct Spline {
    static constexpr std::string_view name = "Spline";
    static constexpr std::string_view help =
        "Emits evenly along a smooth path through some points. "
        "The emitter's `direction` does not rotate the path.";
    using Needs = Parts<Position, Velocity>;
    static constexpr bool keeps_its_axes = true;
    static constexpr int most_points = 16;

    std::array<Vec3, most_points> points{};
    /// With 0, the path ends at the last point that is not zero.
    int count = 0;
    bool closed = false;
    bool along = false;
    EmissionOrder order{};

    void declare(Parameters& list) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            list.add(
                "point" + std::to_string(index), points[index],
                {.help =
                     "A point that the path passes through, relative to the emitter's `position`.",
                 .unit = "units"});
        }
        list.add("points", count,
                 {.help =
                      "How many of the points are used. With 0, the path ends at the last point "
                      "that is not 0 0 0.",
                  .lowest = 0,
                  .highest = most_points});
        list.add("closed", closed,
                 {.help = "If true, the path goes on from its last point to its first."});
        list.add("along", along,
                 {.help = "If true, particles leave along the path instead of along `direction`."});
        order.declare(list);
    }

    [[nodiscard]] bool aims() const { return along; }

    struct Prepared {
        /// With one more before the first, and two more after the last.
        std::array<Vec3, most_points + 3> points{};
        /// At equal distances along the path: the number of the segment, plus the fraction of it.
        std::array<float, 257> places{};
        float last_segment = 0;
        const Spline* spline = nullptr;

        [[nodiscard]] bool reads_birth_order() const { return spline->order.is_ordered(); }

        /// A Catmull-Rom spline's position and tangent.
        template <class N>
        [[nodiscard]] std::array<Vector3<N>, 2> at(N place) const {
            const N segment = minimum(round_down(place), last_segment);
            const N t = place - segment;
            const auto point = [&](int ahead) { return look_up(points, to_int(segment) + ahead); };
            const Vector3<N> start = point(1);
            const Vector3<N> rise = point(2) - start;
            const Vector3<N> leaving = (point(2) - point(0)) * 0.5F;
            const Vector3<N> arriving = (point(3) - start) * 0.5F;
            const Vector3<N> square = rise * 3.0F - leaving * 2.0F - arriving;
            const Vector3<N> cube = leaving + arriving - rise * 2.0F;
            return {start + (leaving + (square + cube * t) * t) * t,
                    leaving + (square * 2.0F + cube * (t * 3.0F)) * t};
        }

        void initialise(auto& p, auto& random) const {
            const auto row = spline->order.place(p, random, spline->closed) *
                             static_cast<float>(places.size() - 1);
            const auto index = to_int(row);
            const auto [position, tangent] =
                at(mix(look_up(places, index), look_up(places, index + 1), row - to_float(index)));
            get<Position>(p) = position;
            if (spline->along) {
                get<Velocity>(p) = normalise(tangent);
            }
        }
    };

    [[nodiscard]] Prepared prepare() const {
        const int used = used_points();
        const auto point = [&](int index) {
            return points[static_cast<std::size_t>((index + used) % used)];
        };
        Prepared path{.last_segment = to_float(closed ? used - 1 : used - 2), .spline = this};
        for (int index = -1; index <= used + 1; ++index) {
            // An open path goes straight on beyond its ends.
            path.points[static_cast<std::size_t>(index) + 1] =
                closed || (index >= 0 && index < used) ? point(index)
                : index < 0                            ? point(0) * 2.0F - point(1)
                                                       : point(used - 1) * 2.0F - point(used - 2);
        }
        space_evenly(path);
        return path;
    }

private:
    [[nodiscard]] int used_points() const {
        int used = count != 0 ? count : most_points;
        while (count == 0 && used > 2 &&
               points[static_cast<std::size_t>(used) - 1] == Vec3{0, 0, 0}) {
            --used;
        }
        return clamp(used, 2, most_points);
    }

    static void space_evenly(Prepared& path) {
        constexpr std::size_t chords_in_a_segment = 16;
        constexpr float stride = 1.0F / chords_in_a_segment;
        const std::size_t chords =
            chords_in_a_segment * static_cast<std::size_t>(path.last_segment + 1);
        std::array<float, chords_in_a_segment * most_points + 1> lengths{};
        Vec3 before = path.points[1];
        for (std::size_t index = 1; index <= chords; ++index) {
            const Vec3 here = path.at(static_cast<float>(index) * stride)[0];
            lengths[index] = lengths[index - 1] + length(here - std::exchange(before, here));
        }
        std::size_t chord = 0;
        for (std::size_t row = 0; row < path.places.size(); ++row) {
            const float wanted = lengths[chords] * static_cast<float>(row) /
                                 static_cast<float>(path.places.size() - 1);
            while (chord + 1 < chords && lengths[chord + 1] < wanted) {
                ++chord;
            }
            const float share = (wanted - lengths[chord]) / (lengths[chord + 1] - lengths[chord]);
            path.places[row] = (static_cast<float>(chord) + clamp(share, 0.0F, 1.0F)) * stride;
        }
    }
};

} // namespace mote
