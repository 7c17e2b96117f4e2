#include "runtime/world/nursery.hpp"

#include "runtime/world/birthplace.hpp"
#include "runtime/world/survey.hpp"
#include "runtime/world/tiler.hpp"
#include "runtime/world/trails.hpp"

namespace mote::detail {

namespace {

bool is_alive(const float* particle) {
    return particle[column::age] < particle[column::lifespan];
}

bool needs_endowing(const CompiledSystem& system) {
    return !system.description.parameters.empty() || system.layout.strand != 0 ||
           system.layout.loops != 0;
}

/// Whether some of a burst could be born and die between two frames.
bool is_short_burst(const Litter& litter) {
    const InstanceState& instance = *litter.instance;
    return litter.births.spacing == 0 && instance.system().is_drawn() &&
           instance.system().emitters[litter.emitter].shortest_life <=
               instance.dt + instance.unplayed;
}

void initialise(std::span<const PortableStage> stages, std::size_t isa, const Tile& tile) {
    for (const PortableStage& portable : stages) {
        if (const auto kernel = portable.kernels[isa].initialise) {
            // Birth draws must differ from those of the first step, which has the same keys.
            Stage stage = portable.stage;
            stage.purpose ^= 0x40000000U;
            kernel(stage, tile);
        }
    }
}

} // namespace

void follow_carrier(InstanceState& instance, const float* particle) {
    const Layout& layout = instance.system().layout;
    if (const auto slot = std::bit_cast<std::uint32_t>(particle[layout.carrier]); slot != 0) {
        Carrier& carrier = instance.carriers[slot - 1];
        const bool lives = is_alive(particle);
        const float life_left = particle[column::lifespan] - particle[column::age];
        carrier.to = read_columns<Vec3>(particle + column::position);
        carrier.life_left = lives ? life_left : minimum(life_left, 0.0F);
        carrier.state = Carrier::State::due;
        if (!lives) {
            --instance.sources()[carrier.pattern].copies;
        }
    }
}

bool Nursery::reserve(const Layout& layout) {
    return storage_.reserve(tile_blocks * layout.block_floats + 2 * overreach);
}

void Nursery::deliver(std::span<const Litter> litters) {
    bound_ = litters.front().instance->bound;
    for (std::size_t emitter = 0; emitter < system().emitters.size(); ++emitter) {
        for (const Litter& litter : litters) {
            if (litter.emitter == emitter) {
                admit(litter);
            }
        }
        raise();
    }
}

void Nursery::admit(const Litter& litter) {
    InstanceState& instance = *litter.instance;
    const Births& births = litter.births;
    const bool is_local = system().description.local_space;
    const double start = litter.carrier != 0 ? instance.carriers[litter.carrier - 1].start : 0;
    const Vec3 origin = instance.pose.position;
    const auto first_id = static_cast<std::uint32_t>(instance.emitted);
    const auto total = static_cast<std::uint32_t>(births.count);
    instance.emitted += total;
    for (std::uint32_t done = 0; done < total;) {
        const auto count = std::min(total - done, static_cast<std::uint32_t>(tile_lanes) - lanes_);
        broods_[brood_count_++] = {.litter = &litter,
                                   .first = lanes_,
                                   .end = lanes_ + count,
                                   .earlier = done,
                                   .first_id = first_id,
                                   .first_time = static_cast<float>(instance.dt - births.first),
                                   .spacing =
                                       static_cast<float>(std::min(births.spacing, instance.dt)),
                                   .longest_time = static_cast<float>(instance.dt - start),
                                   .travel_scale = is_local ? 1 : instance.scale,
                                   .stream = {instance.seed, 0},
                                   .place = !is_local && Birthplace::is_plain(litter)
                                                ? Vec4{origin.x, origin.y, origin.z, instance.scale}
                                                : Vec4{0, 0, 0, 1}};
        watched_ |= instance.watched;
        is_plain_ = is_plain_ && Birthplace::is_plain(litter);
        has_short_burst_ = has_short_burst_ || is_short_burst(litter);
        lanes_ += count;
        done += count;
        if (lanes_ == tile_lanes) {
            raise();
        }
    }
}

void Nursery::raise() {
    if (lanes_ == 0) {
        return;
    }
    const Layout& layout = system().layout;
    const Tile tile = work_.tile(blocks_in(lanes_));
    const std::span<const Brood> broods = std::span(broods_).first(brood_count_);
    kernels_.open_newborn(broods, system().initial_columns, particle(0), work_);
    const std::uint32_t emitter = broods.front().litter->emitter;
    const bool aims_from_carrier =
        system().emitters[emitter].role.is_pattern &&
        system().description.emitters[emitter].direction_position_reference.w != 0;
    if (aims_from_carrier || system().needs_surroundings) {
        for (const Brood& brood : broods) {
            write_surroundings(*brood.litter->instance, work_.surroundings.data(), brood.first,
                               brood.end);
            // `Launch` finds the place of the copy that bears a newborn in its velocity.
            for (std::size_t lane = brood.first;
                 aims_from_carrier && brood.litter->carrier != 0 && lane < brood.end; ++lane) {
                write_columns(particle(lane) + column::velocity,
                              Birthplace(*brood.litter).carriers_own_place(work_.times[lane]));
            }
        }
    }
    initialise(system().emitters[emitter].stages, bound_->isa, tile);
    kernels_.place_newborn(tile.size, work_);
    const bool is_done = std::exchange(is_plain_, true) && !has_short_burst_ &&
                         !needs_endowing(system()) && !system().emitters[emitter].role.target;
    has_short_burst_ = false;
    for (const Brood& brood : is_done ? broods.first(0) : broods) {
        endow(brood);
        if (is_short_burst(*brood.litter)) {
            keep_burst_in_sight(brood);
        }
        place(brood);
    }
    for (const Brood& brood : system().emitters[emitter].fills_quota ? broods : broods.first(0)) {
        give_head_start(brood);
    }
    initialise(system().affectors, bound_->isa, tile);

    const bool needs_care = watched_ != 0 || layout.trail != 0 || layout.carrier != 0;
    for (const Brood& brood : needs_care ? broods : broods.first(0)) {
        before_step(brood);
    }
    work_.is_watched = needs_watching(system(), std::exchange(watched_, 0));
    work_.scenery = &bound_->scenery;
    kernels_.step_newborn(bound_->program, tile.size, work_);
    for (const Brood& brood : needs_care ? broods : broods.first(0)) {
        after_step(brood);
    }
    hand_over(broods);
    tally_.emitted += lanes_;
    lanes_ = 0;
    brood_count_ = 0;
}

/// Gives newborns what comes from the instance's parameters, and from the order for them.
void Nursery::endow(const Brood& brood) {
    const Litter& litter = *brood.litter;
    const Layout& layout = system().layout;
    if (litter.order == nullptr && !needs_endowing(system())) {
        return;
    }
    const auto factor = [&](auto curve) {
        return driven(*litter.instance, curve, &system().description.emitters[litter.emitter].name);
    };
    const Order order = litter.order != nullptr ? *litter.order : Order{};
    const float speed = factor(&NamedParameter::speed);
    const float size = factor(&NamedParameter::size);
    const float life = factor(&NamedParameter::life);
    const Rgba colour = factor(&NamedParameter::colour) * order.colour;
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        float* at = particle(lane);
        const auto multiply = [at]<class T>(std::size_t offset, const T& by) {
            if (offset != 0) {
                write_columns(at + offset, clamp(read_columns<T>(at + offset) * by,
                                                 -largest_magnitude, largest_magnitude));
            }
        };
        multiply(column::velocity, Vec3{speed, speed, speed});
        multiply(column::lifespan, life);
        multiply(layout.size, Vec2{size, size});
        multiply(layout.colour, colour);
        if (layout.strand != 0) {
            at[layout.strand] = std::bit_cast<float>(litter.strand);
        }
        if (layout.loops != 0) {
            at[layout.loops] = std::bit_cast<float>(
                litter.carrier != 0 ? litter.instance->carriers[litter.carrier - 1].loops
                                    : order.loops);
        }
    }
}

/// A particle that would die in the step of its birth is born later, so that the step ends halfway
/// through its life. With fixed steps, the stepper may also have to end the update early.
void Nursery::keep_burst_in_sight(const Brood& brood) {
    InstanceState& instance = *brood.litter->instance;
    const bool has_fixed_steps = instance.pool->effect.interval > 0;
    if (!has_fixed_steps && !is_frame(instance, instance.dt)) {
        return;
    }
    Range lives_left{Bounds::endless, 0};
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        const float life = particle(lane)[column::lifespan];
        float& time = work_.times[lane];
        if (life > 0 && life <= time) {
            time = life / 2;
            work_.travels[lane] = time * brood.travel_scale;
        }
        lives_left = {minimum(life - time, lives_left.min), maximum(life - time, lives_left.max)};
    }
    if (has_fixed_steps && lives_left.min > 0 && lives_left.max <= instance.unplayed) {
        double& ends = instance.root->flash_ends;
        ends = std::min(ends, instance.time + lives_left.min);
    }
}

/// Where the quota is just rate × life, each birth needs the slot of a death at the same moment.
/// So newborns start older by a bound on what rounding can put between the two.
void Nursery::give_head_start(const Brood& brood) {
    const Litter& litter = *brood.litter;
    const InstanceState& instance = *litter.instance;
    const double life = system().emitters[litter.emitter].longest_life;
    const double steps =
        system().layout.age_error != 0 ? 0 : life / std::clamp(instance.dt, 1e-4, 1.0 / 240);
    const double head_start = (life * (steps / 2 + 4) + instance.dt * 4) * 0x1p-24 +
                              rounding_allowance(2 * (instance.time + life), litter.births.spacing);
    for (std::size_t lane = brood.first; litter.births.spacing > 0 && lane < brood.end; ++lane) {
        particle(lane)[column::age] += static_cast<float>(std::min(head_start, life / 32));
    }
}

void Nursery::place(const Brood& brood) {
    const Litter& litter = *brood.litter;
    if (system().description.local_space ? litter.carrier != 0 || litter.order != nullptr
                                         : !Birthplace::is_plain(litter)) {
        const Birthplace birthplace(litter);
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            birthplace.place(particle(lane), work_.times[lane]);
        }
    }

    if (const auto pattern = system().emitters[litter.emitter].role.target) {
        std::size_t slot = 0;
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            attach_carrier(*litter.instance, lane, *pattern, slot);
        }
    }
}

void Nursery::before_step(const Brood& brood) {
    InstanceState& instance = *brood.litter->instance;
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        if (system().layout.trail != 0) {
            open_trail(instance, particle(lane));
        }
        journal_.note_birth(instance, particle(lane), work_.times[lane]);
    }
}

void Nursery::after_step(const Brood& brood) {
    InstanceState& instance = *brood.litter->instance;
    for (const Impact& impact : std::span(work_.impacts).first(work_.impact_count)) {
        if (impact.lane >= brood.first && impact.lane < brood.end) {
            journal_.note_impact(instance, particle(impact.lane), impact);
        }
    }
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        float* newborn = particle(lane);
        if (system().layout.trail != 0) {
            close_trail(instance, newborn, work_.times[lane]);
        }
        if (system().layout.carrier != 0) {
            follow_carrier(instance, newborn);
        }
        if (!is_alive(newborn)) {
            journal_.note_death(instance, newborn);
        }
    }
}

/// `slot` is where the search for a vacant one goes on from. Emission has reserved the room.
void Nursery::attach_carrier(InstanceState& instance, std::size_t lane, std::size_t pattern,
                             std::size_t& slot) {
    while (slot < instance.carriers.size() &&
           instance.carriers[slot].state != Carrier::State::vacant) {
        ++slot;
    }
    const CompiledEmitter& emitter = system().emitters[pattern];
    const Clock clock = emitter.role.is_dangling
                            ? Clock()
                            : Clock(emitter.schedule, scramble(work_.keys[lane]),
                                    !emitter.schedule.copies_start_off, 0);
    float* at = particle(lane);
    const auto position = read_columns<Vec3>(at + column::position);
    const Carrier carrier{{clock},
                          position,
                          position,
                          std::max(0.0, instance.dt - work_.times[lane]),
                          0,
                          0,
                          static_cast<std::uint32_t>(pattern),
                          std::bit_cast<std::uint32_t>(columns_or(at, system().layout.loops, 0.0F)),
                          Carrier::State::done};
    if (slot == instance.carriers.size()) {
        instance.carriers.push_reserved(carrier);
    } else {
        instance.carriers[slot] = carrier;
    }
    at[system().layout.carrier] = std::bit_cast<float>(static_cast<std::uint32_t>(slot + 1));
    ++instance.sources()[pattern].copies;
}

void Nursery::hand_over(std::span<const Brood> broods) {
    bool some_died = false;
    for (std::size_t word = 0; word * 64 < lanes_; ++word) {
        some_died = some_died || dead_among(work_.dead.data(), word, lanes_) != 0;
    }
    const auto most_live = static_cast<std::uint32_t>(system().description.quota) +
                           static_cast<std::uint32_t>(system().most_copies);
    std::size_t arrivals = 0;
    for (const Brood& brood : broods) {
        InstanceState& instance = *brood.litter->instance;
        for (std::uint32_t lane = brood.first; lane < brood.end;) {
            std::uint32_t end = some_died ? lane : brood.end;
            while (end < brood.end && is_alive(particle(end))) {
                ++end;
            }
            // Only a behaviour that lengthens lives can leave more than there is room for.
            const std::uint32_t room = std::min(instance.pages.shape().capacity, most_live);
            end = std::min(end, lane + (room - instance.live));
            for (instance.live += end - lane; lane < end;) {
                Page& page = instance.pages.page_with_room();
                const std::uint32_t count = std::min(end - lane, page.capacity - page.count);
                arrivals_[arrivals++] = {&page, static_cast<std::uint16_t>(page.count),
                                         static_cast<std::uint16_t>(lane),
                                         static_cast<std::uint16_t>(count)};
                page.count += count;
                lane += count;
            }
            tally_.died += end < brood.end ? 1U : 0U;
            ++lane;
        }
    }
    kernels_.append_newborn(system().layout, particle(0), std::span(arrivals_).first(arrivals));
}

} // namespace mote::detail
