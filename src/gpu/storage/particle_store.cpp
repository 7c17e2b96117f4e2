#include "gpu/storage/particle_store.hpp"

namespace mote::detail::gpu {

namespace {

static_assert(sizeof(Extremes<float>) == sizeof(StateHeader::extremes));

Bits column_word(Bits first, std::size_t column) {
    return first + literal(column * group_size);
}

} // namespace

StateHeader StoreImage::header() const {
    std::array<Word, words_in<StateHeader>> words{};
    std::copy_n(state.begin(), std::min(words.size(), state.size()), words.begin());
    return std::bit_cast<StateHeader>(words);
}

bool ParticleStore::reserve(Launcher& launcher, std::size_t slots, std::size_t most, Word next_id) {
    const std::size_t pages = (slots + group_size - 1) / group_size;
    if (pages <= pages_) {
        return true;
    }
    const std::size_t known = pages_ != 0 ? state_words(pages_) : 0;
    if (!launcher.reserve(particles, pages * group_size * columns_, this->slots() * columns_,
                          (most + group_size) * columns_) ||
        !launcher.reserve(state, state_words(pages), known)) {
        return false;
    }
    std::vector<Word> blank(state_words(pages) - known);
    if (known == 0) {
        blank[offsetof(StateHeader, next_id) / sizeof(Word)] = next_id;
    }
    state.write(known, blank);
    pages_ = static_cast<Word>(pages);
    return true;
}

void ParticleStore::release() {
    particles.release();
    state.release();
    pages_ = 0;
}

void ParticleStore::clear_extremes() const {
    state.clear(extremes_word, words_in<Extremes<float>>);
}

std::optional<StoreImage> ParticleStore::read() const {
    StoreImage image{pages_, std::vector<Word>(pages_ != 0 ? state_words(pages_) : 0),
                     std::vector<Word>(slots() * columns_)};
    const bool is_read = state.read(0, image.state) && particles.read(0, image.particles);
    return is_read ? std::optional(std::move(image)) : std::nullopt;
}

bool ParticleStore::write(Launcher& launcher, const StoreImage& image) {
    if (!reserve(launcher, std::size_t{image.pages} * group_size, 0, 0)) {
        return false;
    }
    state.write(0, image.state);
    particles.write(0, image.particles);
    return true;
}

void ParticleStore::for_each(const StoreImage& image, const CompiledSystem& compiled,
                             const std::function<void(const float*)>& visit) {
    std::vector<float> block(compiled.layout.block_floats);
    const std::size_t columns = block.size() / block_lanes;
    for (std::size_t page = 0; page < image.pages; ++page) {
        const Word* words = &image.particles[page * columns * group_size];
        for (Word lane = 0; lane < image.state[first_page_word(compiled) + 2 * page]; ++lane) {
            for (std::size_t column = 0; column < columns; ++column) {
                block[column * block_lanes] =
                    std::bit_cast<float>(words[column * group_size + lane]);
            }
            visit(block.data());
        }
    }
}

Bits ParticleStore::word_of(Word StateHeader::* member) {
    constexpr StateHeader places{0, 1, 2, 3, 4, 5, {}, {}, {}};
    return literal(places.*member);
}

Bits ParticleStore::count_in(Bits page) const {
    Bits count{};
    when(page < pages_, [&] { count = state.load(count_word(page)); }, count);
    return count;
}

Bits ParticleStore::rank_of(Bits slot) const {
    const Bits page = group_of(slot);
    const Bits free = state.load(free_word(page));
    const Bits still_free = free - minimum(free, get(&StateHeader::granted));
    return slot + literal(group_size) - still_free - state.load(count_word(page));
}

void ParticleStore::for_occupied(const std::function<void(Bits)>& visit) const {
    const Bits slot = thread_index();
    when(lane_of(slot) < count_in(group_of(slot)), [&] { visit(slot); });
}

TracedParticle ParticleStore::load(Bits slot) const {
    TracedParticle particle(compiled_.layout);
    const Bits first = first_word(slot);
    for (std::size_t column = 0; column < particle.columns(); ++column) {
        particle.set(column * block_lanes, particles.load(column_word(first, column)));
    }
    return particle;
}

void ParticleStore::store(Bits slot, const TracedParticle& particle,
                          const TracedParticle* before) const {
    const Bits first = first_word(slot);
    for (std::size_t column = 0; column < particle.columns(); ++column) {
        const Bits value = particle.bits(column * block_lanes);
        if (before == nullptr || before->bits(column * block_lanes).value() != value.value()) {
            particles.store(column_word(first, column), value);
        }
    }
}

void ParticleStore::copy(Bits from, Bits to) const {
    const std::array words{first_word(from), first_word(to)};
    for_range({}, literal(columns_), [&](Bits column) {
        const Bits offset = column * literal(group_size);
        particles.store(words[1] + offset, particles.load(words[0] + offset));
    });
}

Bits ParticleStore::trail_word(Bits slot, Bits point) const {
    return column_word(first_word(slot), compiled_.layout.trail / block_lanes) +
           point * literal(std::size_t{3} * group_size);
}

Vector ParticleStore::trail_point(Bits slot, Bits point) const {
    const Bits first = trail_word(slot, point);
    return assemble<Vec3>([&](auto i) { return particles.load<Real>(column_word(first, i)); });
}

void ParticleStore::set_trail_point(Bits slot, Bits point, const Vector& position) const {
    const Bits first = trail_word(slot, point);
    for_components<Vec3>(
        [&](auto i) { particles.store(column_word(first, i), component<i>(position)); });
}

} // namespace mote::detail::gpu
