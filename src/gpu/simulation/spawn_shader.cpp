// One thread makes one newborn, in the same order of operations as the CPU's `Spawner`.
#include "core/text.hpp"
#include "gpu/simulation/advance.hpp"
#include "gpu/simulation/events.hpp"
#include "gpu/simulation/shaders.hpp"
#include "gpu/simulation/traced_pose.hpp"

#include <mote/behaviours/mesh_rotator.hpp>

namespace mote::detail::gpu {

namespace {

class Newborn {
public:
    /// `birth` is counted over all those of the latest `allot`.
    Newborn(const Job& job, const RecordList& records, const Grant& grant, Bits birth,
            std::size_t emitter)
        : job_(job), system_(job.system), layout_(job.layout()), records_(records), grant_(grant),
          record_(records.at(grant.record)), emitter_(emitter), birth_(birth),
          dt_(static_cast<float>(system_.instance.timeline.dt)), stages_(job), particle_(layout_) {}

    void make() {
        const Bits id = job_.store.get(&StateHeader::first_id) + birth_;
        const Bits rank = birth_ - grant_.begin;
        const Bits key = Stream(system_.seed, 0).key(id);
        time_ =
            clamp(record_.first_time - to_float(rank) * minimum(record_.spacing, dt_), 0.0F, dt_);
        open(id, rank);
        stages_.run_emitter(job_.compiled().emitters[emitter_], particle_, time_, key);

        apply_factors();
        apply_ids_and_values();
        const Real life = particle_.number(column::lifespan);
        time_ = select(record_.is_short_burst != Bits{} && life > 0.0F && life <= time_,
                       life * 0.5F, time_);
        apply_transform();
        add_to(column::age, record_.margin);
        stages_.run_initialisers(particle_, time_, key);
        if (layout_.rotation != 0) {
            add_to(layout_.rotation, record_.added_rotation);
        }
        log_event(job_, particle_, SubEmitter::On::birth, no_impact(particle_, time_));

        const Vector start = particle_.vector(column::position);
        add_to(column::age, time_);
        advance(job_, stages_, particle_, time_, key);
        const Bits slot = find_slot();
        finish_step(job_, particle_, slot, start, time_, true);
        job_.store.store(slot, particle_);
    }

private:
    void add_to(std::size_t column, Real amount) {
        particle_.set(column, particle_.number(column) + amount);
    }

    void open(Bits id, Bits rank) {
        const Bits burst_key = Stream(system_.instance.systems.front().seed, 0).key(id - rank);
        const Real steady_count = static_cast<float>(births_in_a_second(system_.plan_of(emitter_)));
        const Settings settings;
        for (std::size_t column = column::first_optional / block_lanes;
             column < particle_.columns(); ++column) {
            particle_.set(column * block_lanes,
                          Bits(std::bit_cast<Word>(job_.compiled().initial_columns[column])));
        }
        particle_.set(column::id, id);

        const Truth is_burst = record_.spacing == 0.0F && record_.asked != Bits{};
        stages_.set_birth_order(
            {to_float((record_.serial + rank) & 0xFFFFFFU), select(is_burst, to_float(rank), -1.0F),
             select(is_burst, to_float(grant_.end - grant_.begin), steady_count),
             select(is_burst, to_float(burst_key >> 8), 0.0F)});
    }

    void apply_factors() {
        const Settings settings;
        const auto multiply = [&](std::size_t column, auto like, const auto& by) {
            if (column != 0) {
                particle_.set(column, clamp(particle_.value_or(column, like) * by,
                                            -largest_magnitude, largest_magnitude));
            }
        };
        multiply(column::velocity, Vec3{}, record_.factors.speed);
        multiply(column::lifespan, 0.0F, record_.factors.life);
        multiply(layout_.size, Vec2{}, record_.factors.size);
        multiply(layout_.colour, Rgba{}, record_.factors.colour);
    }

    void apply_ids_and_values() {
        if (layout_.ribbon_id != 0) {
            particle_.set(layout_.ribbon_id, record_.ribbon_id);
        }
        if (layout_.ribbon_axis != 0) {
            const Vec3 axis = normalise(system_.description().ribbon.axis);
            particle_.set(layout_.ribbon_axis,
                          TracedPose(system_.instance, time_).orientation()(axis));
        }
        if (layout_.loops != 0) {
            particle_.set(layout_.loops, record_.loops);
        }
        for (std::size_t number = 0; number < layout_.attribute_numbers; ++number) {
            const std::size_t column = layout_.attributes + number * block_lanes;
            const Bits given = records_.load(records_.attribute_word(grant_.record, number));
            const Truth is_not_a_number = (given & literal(0x7FFFFFFF)) > literal(0x7F800000);
            particle_.set(column, select(is_not_a_number, particle_.bits(column), given));
        }
    }

    /// As `SpawnTransform::apply`, and its `rotation`.
    void apply_transform() {
        Vector offset = particle_.vector(column::position) - record_.own_travel * (time_ / dt_);
        Vector origin{};
        Axes axes;
        Vector4<Real> rotation = MeshRotation::initial;
        if (!system_.description().local_space) {
            const TracedPose pose(system_.instance, time_);
            offset *= absolute(pose.scale) * system_.instance.motion.scale;
            origin = pose.position;
            axes = pose.orientation();
            rotation = pose.rotation;
        }
        const Truth has_axes = record_.has_axes != Bits{};
        axes = select_axes(has_axes, record_.axes, axes);
        origin = select(record_.has_origin != Bits{}, record_.origin, origin);
        particle_.set(column::position, origin + axes(offset));
        particle_.set(column::velocity,
                      axes(particle_.vector(column::velocity)) + record_.velocity);
        if (layout_.mesh_rotation != 0) {
            particle_.set(layout_.mesh_rotation,
                          select(record_.has_mesh_rotation != Bits{}, record_.mesh_rotation,
                                 select(has_axes, rotation_of(record_.axes), rotation)));
        }
    }

    /// A page's free slots are its last.
    [[nodiscard]] Bits find_slot() const {
        const ParticleStore& store = job_.store;
        const auto free_through = [&](Bits page) {
            return store.state.load(store.free_word(page));
        };
        const Bits page = first_where({}, store.pages(),
                                      [&](Bits other) { return free_through(other) > birth_; });
        return (page + literal(1)) * literal(group_size) - (free_through(page) - birth_);
    }

    const Job& job_;
    const SystemState& system_;
    const Layout& layout_;
    const RecordList& records_;
    Grant grant_;
    BirthRecord<Real> record_;
    std::size_t emitter_;
    Bits birth_;
    Real dt_;
    /// How long it plays for.
    Real time_{};
    Stages stages_;
    TracedParticle particle_;
};

} // namespace

void queue_spawn(const Job& job, const BirthRange& births, std::size_t emitter, std::size_t most) {
    const BirthList& list = births.list;
    // The latest births are those of all the emitters, so where this one has few, that is too many.
    const Threads threads =
        most > std::size_t{4} * group_size ? job.store.birth_threads(most) : most;
    job.launcher.queue(concat("spawn", emitter), threads, [&] {
        const Bits first = list.entries.first_from(constant(births.first_key));
        const Bits end = list.entries.first_from(constant(births.end_key));
        when(first < end, [&] {
            const Bits birth = list.grant_at(first).begin + thread_index();
            when(birth < list.grant_at(end - literal(1)).end, [&] {
                const Bits own = first_where(
                    first, end, [&](Bits index) { return list.grant_at(index).end > birth; });
                Newborn(job, list.records, list.grant_at(own), birth, emitter).make();
            });
        });
    });
}

} // namespace mote::detail::gpu
