// What a renderer needs of a batch beyond `mote_batch`.
#include "c/draw_list.hpp"
#include "c/instances.hpp"
#include "runtime/shaders/shader_plan.hpp"

using namespace mote;
using namespace mote::c;

namespace {

static_assert(are_alike(MOTE_USE_DATA, TextureUse::data) &&
              are_alike(MOTE_WAVE_SCALE_Y, TextureWave::Target::scale_y) &&
              are_alike(MOTE_WAVE_INVERSE_SAWTOOTH, TextureWave::Form::inverse_sawtooth));

/// Writes as much of `all` as the caller's struct has room for.
template <class Struct>
mote_status fill_in(Struct* target, Struct all) {
    all.size = target->size;
    if (all.size < sizeof all.size) {
        return MOTE_BAD_ARGUMENT;
    }
    std::memcpy(target, &all, std::min(all.size, sizeof all));
    return MOTE_OK;
}

std::size_t main_units(const Material& material) {
    return material.frames.empty() ? 0 : 1;
}

/// `unit` and `texture` must outlive the result.
mote_texture_unit described(const TextureUnit& unit, const Texture& texture, std::size_t binding) {
    mote_texture_unit all{};
    all.path = texture.path.c_str();
    if (texture.image) {
        all.rgba = texture.image->rgba.data();
        all.width = texture.image->width;
        all.height = texture.image->height;
    }
    all.use_as = static_cast<int>(unit.use);
    all.binding = static_cast<int>(binding);
    all.flipbook = unit.is_flipbook ? 1 : 0;
    all.address_u = static_cast<int>(unit.address_u);
    all.address_v = static_cast<int>(unit.address_v);
    all.filtered = unit.filtered ? 1 : 0;
    all.colour_op = static_cast<int>(unit.colour_op);
    to_floats(unit.transform.scale, all.scale);
    to_floats(unit.transform.scroll, all.scroll);
    to_floats(unit.transform.scroll_speed, all.scroll_anim);
    all.rotate = unit.transform.rotation;
    all.rotate_anim = unit.transform.rotation_speed;
    std::ranges::transform(unit.transform.waves, all.waves, [](const TextureWave& wave) {
        return mote_texture_wave{static_cast<int>(wave.form), wave.base, wave.frequency, wave.phase,
                                 wave.amplitude};
    });
    to_floats(unit.strength, all.strength);
    all.softness = unit.softness;
    all.edge_width = unit.edge_width;
    to_floats(unit.edge_colour, all.edge_colour);
    all.dissolve_key_count = unit.threshold.keys().size();
    all.dissolve_keys = unit.threshold.empty() ? nullptr : &unit.threshold.keys().front().time;
    return all;
}

} // namespace

mote_status mote_draw_list_batch_details(const mote_draw_list* list, size_t batch,
                                         mote_batch_details* details) {
    return with_batch(list, batch, {details}, [&](const Batch& chosen) {
        const Shading& shading = chosen.system->shading;
        const auto [r, g, b, a] = shading.rim_colour;
        return fill_in(
            details,
            {0,
             chosen.is_mirrored ? 1 : 0,
             chosen.z_axes.empty() ? nullptr : &chosen.z_axes.front().x,
             handle_of(chosen.instance),
             chosen.parameters.empty() ? nullptr : &list->parameters[list->first_parameters[batch]],
             chosen.parameters.size(),
             chosen.particle_data.empty() ? nullptr : chosen.particle_data.data(),
             chosen.particle_floats,
             main_units(*chosen.material) + chosen.material->units.size(),
             shading.lit ? 1 : 0,
             shading.roundness,
             shading.translucency,
             {r, g, b, a},
             shading.rim_power,
             {shading.camera_fade.x, shading.camera_fade.y},
             shading.code.empty() ? 0 : 1,
             chosen.parts.size(),
             chosen.parts.empty() ? nullptr : chosen.part_indices.data()});
    });
}

mote_status mote_draw_list_batch_part(const mote_draw_list* list, size_t batch, size_t part,
                                      mote_batch_part* result) {
    return with_batch(list, batch, {result}, [&](const Batch& chosen) {
        if (part >= chosen.parts.size()) {
            return MOTE_BAD_ARGUMENT;
        }
        const BatchPart& own = chosen.parts[part];
        const Batch alone{chosen.kind, own.system, own.material,   0,
                          0,           own.frame,  own.first_cell, own.last_cell};
        mote_batch_part all{0, describe(list->list, alone), own.texture, {}};
        for (float* row = all.shader_values; const Vec4 values : shader_values(own)) {
            to_floats(values, std::exchange(row, row + 4));
        }
        return fill_in(result, all);
    });
}

mote_status mote_draw_list_texture_unit(const mote_draw_list* list, size_t batch, size_t unit,
                                        mote_texture_unit* result) {
    return with_batch(list, batch, {result}, [&](const Batch& chosen) {
        const Material& material = *chosen.material;
        if (unit < main_units(material)) {
            const TextureUnit main{.address_u = material.address_u,
                                   .address_v = material.address_v,
                                   .filtered = material.filtered,
                                   .transform = material.transform,
                                   .colour_op = material.colour_op};
            return fill_in(result,
                           described(main, material.frames[chosen.frame], detail::picture_slot));
        }
        const std::size_t index = unit - main_units(material);
        return index < material.units.size()
                   ? fill_in(result, described(material.units[index], material.units[index].texture,
                                               detail::first_unit_slot + index))
                   : MOTE_BAD_ARGUMENT;
    });
}

mote_status mote_draw_list_shaders(mote_draw_list* list, size_t batch, const char** vertex,
                                   const char** fragment) {
    return with_batch(list, batch,
                      {static_cast<const void*>(vertex), static_cast<const void*>(fragment)},
                      [&](const Batch& chosen) {
                          list->shaders = shader_source(chosen);
                          *vertex = list->shaders.vertex.c_str();
                          *fragment = list->shaders.fragment.c_str();
                          return MOTE_OK;
                      });
}

mote_status mote_draw_list_mesh_normals(const mote_draw_list* list, size_t batch, float* normals,
                                        size_t room) {
    return with_batch(list, batch, {normals}, [&](const Batch& chosen) {
        if (chosen.kind != Batch::Kind::meshes || room < chosen.system->mesh.corners().size()) {
            return MOTE_BAD_ARGUMENT;
        }
        for (const Vec3 normal : smooth_normals(chosen.system->mesh)) {
            to_floats(normal, std::exchange(normals, normals + 3));
        }
        return MOTE_OK;
    });
}
