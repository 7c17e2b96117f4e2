// Gives a host's callback the live particles of a tile as plain arrays, and takes back its changes.
#include "c/host_affector.hpp"

#include <cmath>

namespace mote::c {

namespace {

using detail::block_lanes;

constexpr std::size_t most_tile_particles = 256;
/// The stock parts have 15 numbers in all.
constexpr std::size_t most_tile_columns = 15 + 4 * MOTE_MOST_AFFECTOR_ATTRIBUTES;

/// Calls `visit(part, arrays)` for each part that the affector uses, with its arrays in the tile.
void for_parts(const AffectorDefinition& definition, mote_tile& tile, const auto& visit) {
    const auto offer = [&]<class Tag>(Tag /*tag*/, mote_part flag, float** arrays) {
        if ((definition.callbacks.parts & flag) != 0) {
            visit([] { return detail::part_info<Tag>(); },
                  std::span(arrays, Floats(Tag::initial).size()));
        }
    };
    offer(Position(), MOTE_PART_POSITION, tile.position);
    offer(Velocity(), MOTE_PART_VELOCITY, tile.velocity);
    offer(Life(), MOTE_PART_LIFE, &tile.life);
    offer(Colour(), MOTE_PART_COLOUR, tile.colour);
    offer(Size(), MOTE_PART_SIZE, tile.size);
    offer(Rotation(), MOTE_PART_ROTATION, &tile.rotation);
    offer(Cell(), MOTE_PART_CELL, &tile.cell);
    for (std::size_t index = 0; index < definition.attributes.size(); ++index) {
        const AffectorDefinition::Named& attribute = definition.attributes[index];
        visit(
            [&] {
                return detail::PartInfo{std::bit_cast<std::uintptr_t>(&attribute),
                                        {attribute.initial.begin(), attribute.initial.end()},
                                        attribute.name};
            },
            std::span(tile.attributes[index], attribute.initial.size()));
    }
}

/// The arrays of one call. They are on the stack, so that a step allocates nothing.
class TileArrays {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `gather` fills what is used
    TileArrays(const detail::Stage& stage, const HostAffector& affector)
        : purpose_(stage.purpose),
          draws_((affector.definition->callbacks.parts & MOTE_PART_RANDOM) != 0) {
        tile_.settings = affector.values.data();
        tile_.dt = dt_.data();
        tile_.id = ids_.data();
        tile_.age = ages_.data();
        tile_.lifespan = lifespans_.data();
        for (std::size_t index = 0; draws_ && index < randoms_.size(); ++index) {
            tile_.random[index] = randoms_[index].data();
        }
        auto offset = stage.offsets.begin();
        for_parts(*affector.definition, tile_, [&](const auto& /*part*/, std::span<float*> arrays) {
            for (std::size_t place = *offset++; float*& array : arrays) {
                array = columns_[column_count_].data();
                offsets_[column_count_++] = std::exchange(place, place + block_lanes);
            }
        });
    }

    /// Takes as many blocks from `first` on as fit, and returns the next.
    std::size_t gather(const detail::Tile& from, std::size_t first) {
        tile_.count = 0;
        for (; first < from.size && tile_.count + block_lanes <= most_tile_particles; ++first) {
            const detail::Block& block = from.blocks[first];
            for (std::size_t lane = 0; lane < block_lanes; ++lane) {
                if ((block.live >> lane & 1U) != 0) {
                    add(block.data + lane, from.times[block.time_index + lane],
                        draws_ ? from.keys[first * block_lanes + lane] : 0);
                }
            }
        }
        return first;
    }

    void scatter() const {
        for (std::size_t column = 0; column < column_count_; ++column) {
            const bool is_life = columns_[column].data() == tile_.life;
            for (std::size_t index = 0; index < tile_.count; ++index) {
                const float value = columns_[column][index];
                // Where life is unchanged, the way there and back must not round the age.
                if (std::isfinite(value) &&
                    !(is_life && value == lifespans_[index] - ages_[index])) {
                    places_[index][offsets_[column]] = is_life ? lifespans_[index] - value : value;
                }
            }
        }
    }

    [[nodiscard]] const mote_tile& tile() const { return tile_; }

private:
    template <class T>
    using Array = std::array<T, most_tile_particles>;

    void add(float* particle, float dt, std::uint32_t key) {
        const std::size_t index = tile_.count++;
        places_[index] = particle;
        dt_[index] = dt;
        ids_[index] = std::bit_cast<std::uint32_t>(particle[detail::column::id]);
        ages_[index] = particle[detail::column::age];
        lifespans_[index] = particle[detail::column::lifespan];
        for (std::size_t column = 0; column < column_count_; ++column) {
            columns_[column][index] = particle[offsets_[column]];
        }
        if (tile_.life != nullptr) {
            tile_.life[index] = lifespans_[index] - ages_[index];
        }
        if (Random random(key, purpose_); draws_) {
            for (Array<float>& numbers : randoms_) {
                numbers[index] = random.unit();
            }
        }
    }

    std::uint32_t purpose_;
    bool draws_;
    mote_tile tile_{};
    std::size_t column_count_ = 0;
    std::array<std::size_t, most_tile_columns> offsets_;
    std::array<Array<float>, most_tile_columns> columns_;
    std::array<Array<float>, 4> randoms_;
    Array<float*> places_;
    Array<float> dt_;
    Array<std::uint32_t> ids_;
    Array<float> ages_;
    Array<float> lifespans_;
};

template <auto Callback>
void call_host(const detail::Stage& stage, const detail::Tile& tile) {
    const auto& affector = *static_cast<const HostAffector*>(stage.state);
    const mote_affector& host = affector.definition->callbacks;
    TileArrays arrays(stage, affector);
    for (std::size_t next = 0; next < tile.size;) {
        next = arrays.gather(tile, next);
        if (arrays.tile().count != 0) {
            (host.*Callback)(host.user, &arrays.tile());
            arrays.scatter();
        }
    }
}

} // namespace

std::vector<detail::PartInfo> needs_of(const AffectorDefinition& definition) {
    std::vector<detail::PartInfo> needs;
    mote_tile unused{};
    for_parts(definition, unused,
              [&](const auto& part, std::span<float*> /*arrays*/) { needs.push_back(part()); });
    // Every tile has the ages, and a stage that needs `Life` makes the runtime age particles first.
    needs.push_back(detail::part_info<Life>());
    return needs;
}

detail::StageKernels kernels_of(const AffectorDefinition& definition) {
    const mote_affector& host = definition.callbacks;
    return {host.initialise != nullptr ? call_host<&mote_affector::initialise> : nullptr,
            host.update != nullptr ? call_host<&mote_affector::update> : nullptr, nullptr, nullptr};
}

} // namespace mote::c
