#include "runtime/world/nursery.hpp"

#include <cstring>

namespace mote::detail {

namespace {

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

void follow_carrier(InstanceState& instance, const float* particle, const Layout& layout) {
    if (const auto slot = std::bit_cast<std::uint32_t>(particle[layout.carrier]); slot != 0) {
        Carrier& carrier = instance.carriers[slot - 1];
        const bool lives = particle[column::age] < particle[column::lifespan];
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

void Nursery::deliver(const Pool& pool, std::span<const Litter> litters, double dt) {
    pool_ = &pool;
    dt_ = dt;
    for (std::size_t emitter = 0; emitter < pool.effect.emitters.size(); ++emitter) {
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
    const float travel_scale = pool_->effect.description.local_space ? 1 : instance.scale;
    const double longest =
        dt_ - (litter.carrier != 0 ? instance.carriers[litter.carrier - 1].start : 0);

    const auto total = static_cast<std::uint32_t>(births.count);
    for (std::uint32_t done = 0; done < total;) {
        const auto count = std::min(total - done, static_cast<std::uint32_t>(tile_lanes) - lanes_);
        const auto first_id = static_cast<std::uint32_t>(instance.emitted);
        for (std::uint32_t i = 0; i < count; ++i) {
            const double birth = births.first + static_cast<double>(done + i) * births.spacing;
            const auto time_left = static_cast<float>(clamp(dt_ - birth, 0.0, longest));
            ids_[lanes_ + i] = first_id + i;
            work_.keys[lanes_ + i] = stream.key(first_id + i);
            work_.times[lanes_ + i] = time_left;
            work_.travels[lanes_ + i] = time_left * travel_scale;
        }
        broods_[brood_count_++] = {&litter, lanes_, lanes_ + count};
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
    const CompiledEffect& effect = pool_->effect;
    const std::size_t blocks = (lanes_ + block_lanes - 1) / block_lanes;
    for (std::size_t index = 0; index < blocks; ++index) {
        float* data = particle(index * block_lanes);
        for (std::size_t i = 0; i < effect.initial_columns.size(); ++i) {
            std::fill_n(data + i * block_lanes, block_lanes, effect.initial_columns[i]);
        }
        std::memcpy(data + column::id, &ids_[index * block_lanes], block_lanes * sizeof(float));
        const std::size_t in_use = std::min(block_lanes, lanes_ - index * block_lanes);
        work_.blocks[index] = {data, static_cast<std::uint32_t>(index * block_lanes),
                               (1U << in_use) - 1};
    }

    const Tile tile{work_.blocks.data(), blocks, work_.times.data(), work_.keys.data()};
    const std::span<const Brood> broods = std::span(broods_).first(brood_count_);
    const std::uint32_t emitter = broods.front().litter->emitter;
    if (effect.emitters[emitter].role.is_pattern &&
        effect.description.emitters[emitter].direction_position_reference.w != 0) {
        for (const Brood& brood : broods) {
            tell_carriers_place(brood);
        }
    }
    initialise(effect.emitters[emitter].stages, pool_->isa, tile);
    for (const Brood& brood : broods) {
        place(brood);
    }
    initialise(effect.affectors, pool_->isa, tile);
    kernels_.step_newborn(pool_->program, blocks, work_);
    for (const Brood& brood : broods) {
        hand_over(brood);
    }
    tally_.emitted += lanes_;
    lanes_ = 0;
    brood_count_ = 0;
}

/// Takes newborns from the instance's own space to where their source was as each was born.
void Nursery::place(const Brood& brood) {
    const Litter& litter = *brood.litter;
    const InstanceState& instance = *litter.instance;
    const bool is_local = pool_->effect.description.local_space;
    if (litter.carrier == 0 && !is_local && instance.is_upright && !instance.is_moving) {
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            float* at = particle(lane) + column::position;
            write_columns(at, read_columns<Vec3>(at) * instance.scale + instance.pose.position);
        }
    } else if (litter.carrier != 0 || !is_local) {
        const Basis still = basis_of(instance.pose.rotation);
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            place_one(litter, lane, still);
        }
    }

    if (const auto pattern = pool_->effect.emitters[litter.emitter].role.target) {
        std::size_t slot = 0;
        for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
            attach_carrier(*litter.instance, lane, *pattern, slot);
        }
    }
}

void Nursery::place_one(const Litter& litter, std::size_t lane, const Basis& still) {
    const InstanceState& instance = *litter.instance;
    float* at = particle(lane);
    auto offset = read_columns<Vec3>(at + column::position);
    Vec3 origin{0, 0, 0};
    const double time_left = work_.times[lane];

    if (!pool_->effect.description.local_space) {
        const Transform pose = instance.is_moving ? between(instance.previous_pose, instance.pose,
                                                            static_cast<float>(1 - time_left / dt_))
                                                  : instance.pose;
        offset *= pose.scale * instance.scale;
        origin = pose.position;
        if (!instance.is_upright) {
            const Basis turn =
                pose.rotation == instance.pose.rotation ? still : basis_of(pose.rotation);
            offset = turn(offset);
            write_columns(at + column::velocity, turn(read_columns<Vec3>(at + column::velocity)));
        }
    }
    if (litter.carrier != 0) {
        origin = carriers_place(litter, lane);
    }
    write_columns(at + column::position, origin + offset);
}

/// Where the copy that bears a newborn was at that moment.
Vec3 Nursery::carriers_place(const Litter& litter, std::size_t lane) const {
    const Carrier& carrier = litter.instance->carriers[litter.carrier - 1];
    const double flight = dt_ - carrier.start;
    const double flown = flight > 0 ? std::max(0.0, 1 - work_.times[lane] / flight) : 0;
    return mix(carrier.from, carrier.to, static_cast<float>(flown));
}

/// For `Launch`, in the instance's own space.
void Nursery::tell_carriers_place(const Brood& brood) {
    const InstanceState& instance = *brood.litter->instance;
    const bool is_local = pool_->effect.description.local_space;
    const Transform pose = is_local ? Transform{} : instance.pose;
    const Vec3 scale = is_local ? pose.scale : pose.scale * instance.scale;
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        const Vec3 own = basis_of(pose.rotation)
                             .transposed(carriers_place(*brood.litter, lane) - pose.position) /
                         scale;
        write_columns(particle(lane) + column::velocity,
                      clamp(own, -largest_magnitude, largest_magnitude));
    }
}

/// `slot` is where the search for a vacant one goes on from. Emission has reserved the room.
void Nursery::attach_carrier(InstanceState& instance, std::size_t lane, std::size_t pattern,
                             std::size_t& slot) {
    while (slot < instance.carriers.size() &&
           instance.carriers[slot].state != Carrier::State::vacant) {
        ++slot;
    }
    const CompiledEmitter& emitter = pool_->effect.emitters[pattern];
    const Clock clock = emitter.role.is_dangling
                            ? Clock()
                            : Clock(emitter.schedule, scramble(work_.keys[lane]),
                                    !emitter.schedule.copies_start_off);
    float* at = particle(lane);
    const auto position = read_columns<Vec3>(at + column::position);
    const Carrier carrier{{clock},
                          position,
                          position,
                          std::max(0.0, dt_ - work_.times[lane]),
                          0,
                          static_cast<std::uint32_t>(pattern),
                          Carrier::State::done};
    if (slot == instance.carriers.size()) {
        instance.carriers.push_reserved(carrier);
    } else {
        instance.carriers[slot] = carrier;
    }
    at[pool_->effect.layout.carrier] = std::bit_cast<float>(static_cast<std::uint32_t>(slot + 1));
    ++instance.sources()[pattern].copies;
}

void Nursery::hand_over(const Brood& brood) {
    InstanceState& instance = *brood.litter->instance;
    const Layout& layout = pool_->effect.layout;
    for (std::size_t lane = brood.first; lane < brood.end; ++lane) {
        const float* newborn = particle(lane);
        if (layout.carrier != 0) {
            follow_carrier(instance, newborn, layout);
        }
        if (newborn[column::age] < newborn[column::lifespan]) {
            Page& page = instance.pages.page_with_room();
            copy_particle(layout, newborn, layout.particle(page.data, page.count++));
            widen(page.extent, newborn, layout);
            ++instance.live;
        } else {
            ++tally_.died;
        }
    }
}

} // namespace mote::detail
