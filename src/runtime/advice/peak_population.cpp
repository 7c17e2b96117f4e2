#include "runtime/advice/peak_population.hpp"

#include "runtime/description/schedule.hpp"

namespace mote::detail {

namespace {

/// An emitter whose timers always take their mean.
class MeanEmitter {
public:
    explicit MeanEmitter(const Emitter& emitter)
        : emitter_(&emitter), schedule_(emitter),
          start_((double{emitter.start_delay.min} + emitter.start_delay.max) / 2),
          on_(schedule_.mean_duration()), cycle_(schedule_.repeats ? schedule_.mean_cycle() : 0) {}

    [[nodiscard]] double alive_at(double time) const {
        constexpr int samples = 8;
        double dead = 0;
        for (int sample = 0; sample < samples; ++sample) {
            dead += born_by(time - life((sample + 0.5) / samples));
        }
        return born_by(time) - dead / samples;
    }

    /// When its own count may peak: as it first switches off, as its first particles die, and as
    /// it switches off once births and deaths are in balance.
    [[nodiscard]] std::array<double, 3> peak_times() const {
        const double longest = std::max(life(0), life(1));
        const double settled = cycle_ > 0 ? std::ceil(longest / cycle_) * cycle_ : 0;
        return {start_ + on_, start_ + longest, start_ + settled + on_};
    }

private:
    [[nodiscard]] double life(double fraction) const {
        const Range lives = emitter_->time_to_live;
        return std::max<double>(emitter_->shortest_life, std::lerp(lives.min, lives.max, fraction));
    }

    [[nodiscard]] double born_by(double time) const {
        // Times are floats, so a burst that is due now may seem a little late.
        const double age = time - start_ + (schedule_.bursts ? 1e-4 : 0);
        if (age < 0 || !schedule_.ends) {
            return schedule_.rate * std::max(age, 0.0);
        }
        const double cycles = cycle_ > 0 ? std::floor(age / cycle_) : 0;
        return schedule_.bursts
                   ? std::floor(schedule_.rate) * (cycles + 1)
                   : schedule_.rate * (cycles * on_ + std::min(age - cycles * cycle_, on_));
    }

    const Emitter* emitter_;
    Schedule schedule_;
    double start_;
    double on_;
    /// 0 if it does not repeat.
    double cycle_;
};

} // namespace

double peak_population(const Description& description) {
    const std::vector<EmitterRole> roles = roles_of(description.emitters);
    std::vector<MeanEmitter> emitters;
    for (std::size_t index = 0; index < roles.size(); ++index) {
        if (!roles[index].is_prototype && description.emitters[index].emit_emitter.empty()) {
            emitters.emplace_back(description.emitters[index]);
        }
    }
    // Only so many emitters' times are tried, to keep the work in proportion to the script.
    constexpr std::size_t most_tried = 16;
    double peak = 0;
    for (const MeanEmitter& leader :
         std::span(emitters).first(std::min(emitters.size(), most_tried))) {
        for (const double time : leader.peak_times()) {
            double alive = 0;
            for (const MeanEmitter& emitter : emitters) {
                alive += emitter.alive_at(time);
            }
            peak = std::max(peak, alive);
        }
    }
    return peak;
}

} // namespace mote::detail
