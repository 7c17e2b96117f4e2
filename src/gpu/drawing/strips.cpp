// Trails and ribbons. Their points are listed first, and then one thread makes each line of points
// into a strip, as `StripBuilder` does. Each strip has the room that it could need, and fills the
// rest with its last vertex.
#include "gpu/drawing/draw_job.hpp"
#include "gpu/simulation/trails.hpp"
#include "runtime/draw/strip_builder.hpp"
#include "runtime/instance/trails.hpp"
#include "runtime/kernels/sprite_kernel.hpp"

namespace mote::detail::gpu {

namespace {

using Sample = StripSample<Real>;

struct TracedVertex {
    Vector position;
    Vector2<Real> uv;
    Channels<Real> colour;
};
static_assert(sizeof(TracedVertex) == sizeof(Vertex));

/// So many things from `first` on.
struct Run {
    Bits first;
    Bits count;
};

class Strips {
public:
    Strips(const DrawJob& job, const StripStyle& style, const WrittenBatch& batch)
        : program(program_for(job.context, job.system)), job_(job), style_(style), batch_(batch) {}

    static std::size_t point_words(const DrawJob& job) {
        return words_in<Sample> + job.layer.data_floats;
    }

    /// `axis` is a unit vector in the particles' space.
    [[nodiscard]] Sample sample_of(const TracedParticle& particle, const Vector& axis) const {
        return {
            program.point_in_world(particle.vector(column::position)), program.axis_in_world(axis),
            absolute(particle.value_or(program.layout.size, program.size).x),
            tinted_colour<Real>(program, particle.data()),
            clamp(particle.number(column::age) / particle.number(column::lifespan), 0.0F, 1.0F)};
    }

    void set_point(Bits index, const Sample& sample, std::span<const Real> data) const {
        job_.buffers.points.store(point_word(index), sample);
        for (std::size_t number = 0; number < data.size(); ++number) {
            job_.buffers.points.store(data_word(index, number), data[number]);
        }
    }

    /// There is at least one point.
    void write(Run points, Run vertices) const {
        const Bits count = select(points.count > literal(1),
                                  (points.count - literal(1)) * segments() + literal(1), Bits{});
        const Real whole = measures_length(style_) ? length_of(points, count) : Real{};
        const Sample head = point(points, {});
        TracedVertex last{head.position, {}, head.colour};
        Vector before = head.position;
        Sample here = head;
        Real distance{};
        Bits next = vertices.first;

        const auto write_pair = [&](Bits index) {
            const Sample after =
                curve_point(points, minimum(index + literal(1), count - literal(1)));
            distance += length(here.position - before);
            const auto [side, u, colour] =
                section_at<Real>(here, before - after.position,
                                 {distance, select(whole > 0.0F, distance / whole, 0.0F)}, style_,
                                 strip_view_for(job_.context, program, job_.system));
            const std::vector<Real> data = data_at(points, index);
            const TracedVertex left{here.position - side, {u, Real{}}, colour};
            when(index == Bits{}, [&] { add_vertex(next, left, data); }, next);
            add_vertex(next, left, data);
            last = {here.position + side, {u, 1.0F}, colour};
            add_vertex(next, last, data);
            before = std::exchange(here, after).position;
        };
        for_range({}, count, write_pair, last, before, here, distance, next);

        const std::vector<Real> data = data_at(points, maximum(count, literal(1)) - literal(1));
        repeat([&] { return next < vertices.first + vertices.count; },
               [&] { add_vertex(next, last, data); }, next);
    }

    SpriteProgram program;

private:
    [[nodiscard]] Bits segments() const {
        return constant(static_cast<std::size_t>(style_.segments));
    }
    [[nodiscard]] Bits point_word(Bits index) const { return index * literal(point_words(job_)); }
    [[nodiscard]] Bits data_word(Bits index, std::size_t number) const {
        return point_word(index) + literal(words_in<Sample> + number);
    }
    /// Beyond the line's end, its last point stands in.
    [[nodiscard]] static Bits place_of(Run points, Bits index) {
        return points.first + minimum(index, points.count - literal(1));
    }
    [[nodiscard]] Sample point(Run points, Bits index) const {
        return job_.buffers.points.load<Sample>(point_word(place_of(points, index)));
    }

    /// The point that a piece of the curve starts from, and how far it is to the next.
    [[nodiscard]] std::pair<Bits, Real> piece_of(Bits index) const {
        const Bits from = index / segments();
        return {from, to_float(index - from * segments()) / to_float(segments())};
    }

    [[nodiscard]] Sample curve_point(Run points, Bits index) const {
        if (style_.segments == 1) {
            return point(points, index);
        }
        const auto [piece, t] = piece_of(index);
        const Sample from = point(points, piece);
        const Sample to = point(points, piece + literal(1));
        return point_between(from, to,
                             {point(points, maximum(piece, literal(1)) - literal(1)).position,
                              from.position, to.position,
                              point(points, piece + literal(2)).position},
                             t);
    }

    [[nodiscard]] Real length_of(Run points, Bits count) const {
        Real whole{};
        Vector before = point(points, {}).position;
        const auto add = [&](Bits index) {
            const Vector here = curve_point(points, index).position;
            whole += length(here - std::exchange(before, here));
        };
        for_range(literal(1), count, add, whole, before);
        return whole;
    }

    [[nodiscard]] std::vector<Real> data_at(Run points, Bits index) const {
        constexpr std::size_t id_number = 2;
        const auto [piece, t] = piece_of(index);
        std::vector<Real> data;
        for (std::size_t number = 0; number < job_.layer.data_floats; ++number) {
            const auto of = [&](Bits at) {
                return job_.buffers.points.load<Real>(data_word(place_of(points, at), number));
            };
            data.push_back(number == id_number ? of(piece)
                                               : mix(of(piece), of(piece + literal(1)), t));
        }
        return data;
    }

    void add_vertex(Bits& next, const TracedVertex& vertex, std::span<const Real> data) const {
        job_.buffers.geometry.store(
            literal(WrittenBatch::first_record) + next * literal(words_in<Vertex>), vertex);
        job_.store_data(batch_, next, data);
        next += literal(1);
    }

    const DrawJob& job_;
    const StripStyle& style_;
    const WrittenBatch& batch_;
};

/// As `StripWriter::write_trail`. Returns how many points it has listed from `first` on.
Bits list_trail(const DrawJob& job, const Strips& strips, Bits slot, Bits first) {
    const SystemState& system = job.system;
    const Trail& settings = system.description().trail;
    const TrailProgram trail = trail_program_for(system, eye_of(job.context));
    const bool turns = system.compiled().keeps_trail_axes();
    const TracedParticle particle = job.particle_at(slot);
    const std::vector<Real> data = job.data_of(particle);
    const Real age = particle.number(column::age);
    const Real length = minimum(age, trail.time);
    const Sample head =
        strips.sample_of(particle, turns ? source_axis(settings.style, system.instance.motion.pose)
                                         : normalise(settings.style.axis));

    TrailPoint<Real> here{head.position, {}};
    TrailPoint<Real> axis{head.axis, {}};
    strips.set_point(first, trail_sample(head, here.position, axis.position, Real{}, settings),
                     data);
    Bits count = literal(1);
    Bits sample{};
    const auto add_next = [&] {
        const std::array before{here.position, axis.position};
        const Bits point = ring_place(constant(trail.latest), sample, constant(trail.points));
        here = trail.behind(here, sample,
                            strips.program.point_in_world(job.store.trail_point(slot, point)), age);
        if (turns) {
            job.launcher.tables.may_change = true;
            const Vector own = look_up(std::span<const Vec3>(system.inputs->trail_axes),
                                       reinterpret<std::int32_t>(point));
            axis = trail.behind(axis, sample, strips.program.axis_in_world(own), age);
        }
        // A point that repeats the last would give the strip no direction.
        const Truth is_new =
            !is_zero(here.position - before[0]) || !is_zero(axis.position - before[1]);
        when(is_new, [&] {
            const Real u = clamp(here.lag / length, 0.0F, 1.0F);
            strips.set_point(first + count,
                             trail_sample(head, here.position, axis.position, u, settings), data);
        });
        count += one_if(is_new);
        sample += literal(1);
    };
    const Truth is_drawn = settings.outlives || !job.store.load(slot).is_dead();
    repeat([&] { return is_drawn && sample < constant(trail.points) && here.lag < length; },
           add_next, here, axis, count, sample);
    return count;
}

/// With so many points for each slot.
WrittenBatch make_room(const DrawJob& job, std::size_t points) {
    const WrittenBatch batch(job.layer, job.store.slots());
    job.launcher.reserve(job.buffers.geometry, batch.end);
    job.launcher.reserve(job.buffers.points, job.store.slots() * points * Strips::point_words(job));
    return batch;
}

} // namespace

std::size_t strip_vertices_for(const DrawLayer& layer) {
    const Description& description = layer.system->description();
    return layer.layer == Layer::trails
               ? StripBuilder::vertices_for(layer.system->layout().trail_points + 1,
                                            description.trail.style)
               : StripBuilder::vertices_for(2, description.ribbon) - 2;
}

WrittenBatch queue_trails(const DrawJob& job) {
    const StripStyle& style = job.system.description().trail.style;
    const std::size_t points = job.system.layout().trail_points + 1;
    const std::size_t vertices = strip_vertices_for(job.layer);
    const WrittenBatch batch = make_room(job, points);
    const EntryList* order = job.queue_order(job.system.compiled().trail_material, false);
    job.launcher.queue("trails", job.store.slot_threads(), [&] {
        const Strips strips(job, style, batch);
        job.store_command(job.store.get(&StateHeader::occupied) * constant(vertices), literal(1));
        job.for_each_drawn(order, [&](Bits place, Bits slot) {
            const Bits first = place * constant(points);
            strips.write({first, list_trail(job, strips, slot, first)},
                         {place * constant(vertices), constant(vertices)});
        });
    });
    return batch;
}

WrittenBatch queue_ribbons(const DrawJob& job) {
    const ParticleStore& store = job.store;
    const Layout& layout = job.system.layout();
    const StripStyle& style = job.system.description().ribbon;
    const std::size_t vertices = strip_vertices_for(job.layer);
    const WrittenBatch batch = make_room(job, 1);
    const EntryList& order =
        queue_sorted_slots(job.launcher, store, job.buffers.sorter, [&](Bits slot) {
            const TracedParticle particle = store.load(slot);
            return SortKey{one_if(particle.is_dead()), particle.bits(layout.ribbon_id),
                           store.get(&StateHeader::next_id) - particle.bits(column::id)};
        });
    job.launcher.queue("ribbon_points", store.slot_threads(), [&] {
        const Strips strips(job, style, batch);
        job.for_each_drawn(&order, [&](Bits place, Bits slot) {
            const TracedParticle particle = job.particle_at(slot);
            const Vector axis = particle.value_or(layout.ribbon_axis, normalise(style.axis));
            strips.set_point(place, strips.sample_of(particle, axis), job.data_of(particle));
        });
    });
    job.launcher.queue("ribbons", store.slot_threads(), [&] {
        const Bits first = thread_index();
        const Bits live = store.get(&StateHeader::live);
        job.store_command(live * constant(vertices), literal(1));
        when(first < live, [&] {
            const auto ribbon_of = [&](Bits place) { return order.at(place).key[1]; };
            const Bits ribbon = ribbon_of(first);
            when(first == Bits{} || ribbon_of(maximum(first, literal(1)) - literal(1)) != ribbon,
                 [&] {
                     const Bits count =
                         first_where(first, live,
                                     [&](Bits place) { return ribbon_of(place) != ribbon; }) -
                         first;
                     Strips(job, style, batch)
                         .write({first, count},
                                {first * constant(vertices), count * constant(vertices)});
                 });
        });
    });
    return batch;
}

} // namespace mote::detail::gpu
