#include "runtime/world/nursery.hpp"

#include "runtime/world/birthplace.hpp"
#include "runtime/world/survey.hpp"
#include "runtime/world/tiler.hpp"
#include "runtime/world/trails.hpp"

#include <cstring>

namespace mote::detail {

namespace {

bool is_alive(const float* particle) {
    return particle[column::age] < particle[column::lifespan];
}

void widen(Extent& extent, const float* particle, const Layout& layout) {
    const auto [x, y, z] = read_columns<Vec3>(particle + column::position);
    const Vec2 size =
        layout.size != 0 ? absolute(read_columns<Vec2>(particle + layout.size)) : Vec2{0, 0};
    const Extent own{-x, -y, -z, x, y, z, size.x, size.y};
    for (std::size_t i = 0; i < extent.size(); ++i) {
        extent[i] = maximum(own[i], extent[i]);
    }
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
    return storage_.reserve(tile_blocks * layout.block_floats);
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
    const Stream stream(instance.seed, 0);
    const float travel_scale = system().description.local_space ? 1 : instance.scale;
    const double dt = instance.dt;

    const double longest =
        dt - (litter.carrier != 0 ? instance.carriers[litter.carrier - 1].start : 0);

    const auto total = static_cast<std::uint32_t>(births.count);
    for (std::uint32_t done = 0; done < total;) {
        const auto count = std::min(total - done, static_cast<std::uint32_t>(tile_lanes) - lanes_);
        const auto first_id = static_cast<std::uint32_t>(instance.emitted);
        for (std::uint32_t i = 0; i < count; ++i) {
            const double birth = births.first + static_cast<double>(done + i) * births.spacing;
            const auto time_left = static_cast<float>(clamp(dt - birth, 0.0, longest));
            ids_[lanes_ + i] = first_id + i;
            work_.keys[lanes_ + i] = stream.key(first_id + i);
            work_.times[lanes_ + i] = time_left;
            work_.travels[lanes_ + i] = time_left * travel_scale;
        }
        broods_[brood_count_++] = {&litter, lanes_, lanes_ + count};
        watched_ |= instance.watched;
        lanes_ += count;
        done += count;
        instance.emitted += count;
        if (lanes_ == tile_lanes) {
            raise();
        }
    }
}

void Nursery::raise() {
    if (lanes_ == 0) {
        return;
    }
    open_blocks();
    const Layout& layout = system().layout;
    const Tile tile = work_.tile(blocks_in(lanes_));
    const std::span<const Brood> broods = std::span(broods_).first(brood_count_);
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
    for (const Brood& brood : broods) {
        endow(brood);
        place(brood);
    }
    initialise(system().affectors, bound_->isa, tile);

    const bool needs_care = watched_ != 0 || layout.trail != 0 || layout.carrier != 0;
    for (const Brood& brood : needs_care ? broods : broods.first(0)) {
        before_step(brood);
    }
    work_.is_watched = needs_watching(system(), std::exchange(watched_, 0));
    work_.scenery = &bound_->scenery;
    kernels_.step_newborn(bound_->program, tile.size, work_);
    for (const Brood& brood : broods) {
        if (needs_care) {
            after_step(brood);
        }
        hand_over(brood);
    }
    tally_.emitted += lanes_;
    lanes_ = 0;
    brood_count_ = 0;
}

void Nursery::open_blocks() {
    const std::span<const float> initial = system().initial_columns;
    for (std::size_t first = 0; first < lanes_; first += block_lanes) {
        float* data = particle(first);
        for (std::size_t i = 0; i < initial.size(); ++i) {
            std::fill_n(data + i * block_lanes, block_lanes, initial[i]);
        }
        std::memcpy(data + column::id, &ids_[first], block_lanes * sizeof(float));
        const auto index = static_cast<std::uint16_t>(first);
        work_.blocks[first / block_lanes] = {data, index, index,
                                             (1U << std::min(block_lanes, lanes_ - first)) - 1};
    }
}

/// Gives newborns what comes from the instance's parameters, and from the order for them.
void Nursery::endow(const Brood& brood) {
    const Litter& litter = *brood.litter;
    const Layout& layout = system().layout;
    if (system().description.parameters.empty() && litter.order == nullptr && layout.strand == 0 &&
        layout.loops == 0) {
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

void Nursery::place(const Brood& brood) {
    const Litter& litter = *brood.litter;
    const InstanceState& instance = *litter.instance;
    const bool is_local = system().description.local_space;
    if (!is_local && Birthplace::is_plain(litter)) {
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            float* at = particle(lane) + column::position;
            write_columns(at, read_columns<Vec3>(at) * instance.scale + instance.pose.position);
        }
    } else if (!is_local || litter.carrier != 0 || litter.order != nullptr) {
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

void Nursery::hand_over(const Brood& brood) {
    InstanceState& instance = *brood.litter->instance;
    const Layout& layout = system().layout;
    for (std::size_t lane = brood.first; lane < brood.end;) {
        if (!is_alive(particle(lane))) {
            ++tally_.died;
            ++lane;
            continue;
        }
        Page& page = instance.pages.page_with_room();
        const std::uint32_t before = page.count;
        Extent extent = page.extent;
        for (; lane < brood.end && page.count < page.capacity && is_alive(particle(lane)); ++lane) {
            copy_particle(layout, particle(lane), layout.particle(page.data, page.count++));
            widen(extent, particle(lane), layout);
        }
        page.extent = extent;
        instance.live += page.count - before;
    }
}

} // namespace mote::detail
