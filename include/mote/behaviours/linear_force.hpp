#pragma once

#include <mote/behaviours/detail/reference_rate.hpp>
#include <mote/behaviours/detail/space.hpp>
#include <mote/core/detail/piece.hpp>

namespace mote {

struct LinearForce {
    static constexpr std::string_view name = "LinearForce";
    static constexpr std::string_view help = "A constant pull, such as gravity or wind.";
    using Needs = Parts<Velocity>;

    enum class Application : std::uint8_t { add, average };

    Vec3 force{0, -100, 0};
    Application application = Application::add;

    void declare(Parameters& list) {
        list.add("force_vector", force,
                 {.help = "The acceleration. With `force_application average`, it is instead the "
                          "velocity that particles approach.",
                  .unit = "units/s²"});
        list.add_choice("force_application", application, {"add", "average"},
                        {.help = "`add` accelerates particles. `average` halves the difference "
                                 "between their velocity and `force_vector` every 1/60 s."});
    }

    struct Prepared {
        Vec3 force;
        bool averages;
        std::uint32_t axes;

        [[nodiscard]] std::uint32_t changed_components() const { return axes; }
        [[nodiscard]] bool keeps_particles_moving() const { return !averages; }
        [[nodiscard]] std::optional<Vec3> constant_acceleration() const {
            return averages ? std::nullopt : std::optional(force);
        }

        void update(auto& p, auto dt) const {
            auto& velocity = get<Velocity>(p);
            if (averages) [[unlikely]] {
                velocity = force + detail::shrunk(velocity - force,
                                                  power_of_two(dt * -detail::reference_rate));
            } else {
                velocity += force * dt;
            }
        }
    };

    [[nodiscard]] Prepared prepare() const {
        if (application == Application::average) {
            return {force, true, 0b111};
        }
        // Adding −0 leaves any number bit for bit as it was.
        const auto pull = detail::assemble<Vec3>([&](auto i) {
            return detail::component<i>(force) != 0 ? detail::component<i>(force) : -0.0F;
        });
        return {pull, false, detail::nonzero_components(force)};
    }
};

} // namespace mote
