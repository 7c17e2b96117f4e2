#include "c/draw_list.hpp"
#include "c/instances.hpp"
#include "runtime/common/geometry.hpp"
#include "runtime/world/world_state.hpp"

#include <mote/gl/renderer.hpp>
#include <mote/gl/simulator.hpp>
#include <mote/mote_gl.h>

using namespace mote;
using namespace mote::c;

namespace {

static_assert(are_alike(MOTE_GL_PASS_TRANSLUCENT, gl::Pass::translucent) &&
              are_alike(MOTE_GL_Y_DOWN, gl::YAxis::down));

/// Keeps the texts that it hands out.
class Problems {
public:
    mote_status take(std::vector<std::string> texts, const char* const** first,
                     std::size_t* count) {
        texts_ = std::move(texts);
        pointers_.resize(texts_.size());
        std::ranges::transform(texts_, pointers_.begin(),
                               [](const auto& text) { return text.c_str(); });
        return hand_out(pointers_, first, count);
    }

private:
    std::vector<std::string> texts_;
    std::vector<const char*> pointers_;
};

bool is_simulation(int choice) {
    return choice >= MOTE_SIMULATION_AS_DESCRIBED && choice <= MOTE_SIMULATION_GPU;
}

std::optional<Simulation> simulation_from(int choice) {
    if (choice == MOTE_SIMULATION_AS_DESCRIBED) {
        return std::nullopt;
    }
    return choice == MOTE_SIMULATION_GPU ? Simulation::gpu : Simulation::cpu;
}

/// `source` is a world or a draw list.
mote_status draw(gl::Renderer& renderer, const auto& source, const mote_camera& camera,
                 const mote_gl_draw_options* options) {
    const auto given = options_from(options);
    if (!given || given->pass < 0 || given->pass > MOTE_GL_PASS_TRANSLUCENT || given->y_axis < 0 ||
        given->y_axis > MOTE_GL_Y_DOWN || !detail::is_usable(camera_from(camera))) {
        return MOTE_BAD_ARGUMENT;
    }
    gl::DrawOptions chosen{.scene_depth = given->scene_depth,
                           .pass = static_cast<gl::Pass>(given->pass),
                           .y_axis = static_cast<gl::YAxis>(given->y_axis),
                           .scene_colour = given->scene_colour};
    if (const mote_lighting* light = given->lighting) {
        if (unless_empty(light->points, light->point_count) == nullptr) {
            return MOTE_NULL_POINTER;
        }
        chosen.lighting = {from_floats<Vec3>(light->ambient),
                           from_floats<Vec3>(light->direction),
                           from_floats<Vec3>(light->colour),
                           {same_layout<const PointLight>(light->points), light->point_count}};
    }
    renderer.draw(source, camera_from(camera), chosen);
    return MOTE_OK;
}

} // namespace

struct mote_gl_renderer {
    gl::Renderer renderer;
    Problems problems{};
};

struct mote_gl_simulator {
    std::shared_ptr<gl::Simulator> simulator;
    Problems problems{};
};

mote_status mote_gl_renderer_create(mote_gl_renderer** renderer) {
    return guarded({renderer}, [&] {
        Result<gl::Renderer> made = gl::Renderer::create();
        if (!made) {
            return MOTE_UNSUPPORTED;
        }
        *renderer = new mote_gl_renderer{std::move(*made)};
        return MOTE_OK;
    });
}

void mote_gl_renderer_destroy(mote_gl_renderer* renderer) {
    delete renderer;
}

mote_status mote_gl_renderer_draw(mote_gl_renderer* renderer, const mote_world* world,
                                  const mote_camera* camera, const mote_gl_draw_options* options) {
    return guarded({renderer, world, camera},
                   [&] { return draw(renderer->renderer, world->world, *camera, options); });
}

mote_status mote_gl_renderer_draw_list(mote_gl_renderer* renderer, const mote_draw_list* list,
                                       const mote_camera* camera,
                                       const mote_gl_draw_options* options) {
    return guarded({renderer, list, camera}, [&] {
        return list->is_current() ? draw(renderer->renderer, list->list, *camera, options)
                                  : MOTE_STALE_HANDLE;
    });
}

mote_status mote_gl_renderer_take_problems(mote_gl_renderer* renderer, const char* const** problems,
                                           size_t* count) {
    return guarded({renderer, problems, count}, [&] {
        return renderer->problems.take(renderer->renderer.take_problems(), problems, count);
    });
}

mote_status mote_gl_simulator_create(mote_gl_simulator** simulator) {
    return guarded({simulator}, [&] {
        Result<gl::Simulator> made = gl::Simulator::create();
        if (!made) {
            return MOTE_UNSUPPORTED;
        }
        *simulator = new mote_gl_simulator{std::make_shared<gl::Simulator>(std::move(*made))};
        return MOTE_OK;
    });
}

void mote_gl_simulator_destroy(mote_gl_simulator* simulator) {
    delete simulator;
}

mote_status mote_gl_simulator_prepare(mote_gl_simulator* simulator, const mote_library* library,
                                      const char* system, const mote_spawn_options* options,
                                      int simulation) {
    return guarded({simulator, library, system}, [&] {
        const std::optional<SpawnOptions> chosen = spawn_options_from(options);
        if (!chosen || !is_simulation(simulation)) {
            return MOTE_BAD_ARGUMENT;
        }
        const Effect effect = library->effect(system);
        if (!effect) {
            return MOTE_NOT_FOUND;
        }
        simulator->simulator->prepare(effect, *chosen, simulation_from(simulation));
        return MOTE_OK;
    });
}

mote_status mote_gl_simulator_set_scene_depth(mote_gl_simulator* simulator, unsigned texture,
                                              const mote_camera* camera) {
    return guarded({simulator, unless_empty(camera, texture)}, [&] {
        const Camera own = texture != 0 ? camera_from(*camera) : Camera{};
        if (texture != 0 && !detail::is_usable(own)) {
            return MOTE_BAD_ARGUMENT;
        }
        simulator->simulator->set_scene_depth(texture, own);
        return MOTE_OK;
    });
}

mote_status mote_gl_simulator_replace_context(mote_gl_simulator* simulator) {
    return guarded({simulator}, [&] {
        return ok_if(simulator->simulator->replace_context(), MOTE_UNSUPPORTED);
    });
}

mote_status mote_gl_simulator_take_problems(mote_gl_simulator* simulator,
                                            const char* const** problems, size_t* count) {
    return guarded({simulator, problems, count}, [&] {
        return simulator->problems.take(simulator->simulator->take_problems(), problems, count);
    });
}

mote_status mote_gl_world_create(mote_gl_simulator* simulator, int simulation,
                                 const mote_world_options* options, mote_world** world) {
    if (!is_simulation(simulation)) {
        return MOTE_BAD_ARGUMENT;
    }
    std::shared_ptr<Gpu> gpu;
    if (simulator != nullptr) {
        gpu = {simulator->simulator, simulator->simulator->gpu()};
    }
    return create_world(options, std::move(gpu), simulation_from(simulation), world);
}

mote_status mote_world_wait_for_gpu(mote_world* world) {
    return guarded({world}, [&] {
        world->world.wait_for_gpu();
        return ok_if(world->changed(true));
    });
}

mote_status mote_get_simulation(const mote_world* world, mote_instance instance, size_t system,
                                int* simulation) {
    return with_instance(world, instance, simulation, [&](const World& own, Instance one) {
        if (system >= detail::Access::state(own).instances.find(one)->systems.size()) {
            return MOTE_BAD_ARGUMENT;
        }
        *simulation = own.simulation(one, system) == Simulation::gpu ? MOTE_SIMULATION_GPU
                                                                     : MOTE_SIMULATION_CPU;
        return MOTE_OK;
    });
}
