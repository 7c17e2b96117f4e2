#include "c/draw_list.hpp"

#include "runtime/common/geometry.hpp"

using namespace mote;
using namespace mote::c;

namespace {

static_assert(are_alike(MOTE_ONE_MINUS_SRC_ALPHA, BlendFactor::one_minus_src_alpha) &&
              are_alike(MOTE_COMPARE_GREATER, Comparison::greater) &&
              are_alike(MOTE_CULL_ANTICLOCKWISE, Culling::anticlockwise) &&
              are_alike(MOTE_ADDRESS_BORDER, AddressMode::border) &&
              are_alike(MOTE_COLOUR_ALPHA_BLEND, ColourOp::alpha_blend) &&
              are_alike(MOTE_Y_DOWN, Camera::Y::down));

} // namespace

mote_batch c::describe(const DrawList& list, const Batch& batch) {
    const Material& material = *batch.material;
    const Billboard& billboard = batch.system->billboard;
    const bool is_strip = batch.kind == Batch::Kind::strip;
    const Texture* texture =
        batch.frame < material.frames.size() ? &material.frames[batch.frame] : nullptr;
    const Image* image = texture != nullptr ? texture->image.get() : nullptr;
    const Mesh none;
    const Mesh& mesh = batch.kind == Batch::Kind::meshes ? batch.system->mesh : none;
    return {static_cast<int>(batch.kind),
            static_cast<int>(material.blend.source),
            static_cast<int>(material.blend.destination),
            material.depth_check ? 1 : 0,
            material.depth_write ? 1 : 0,
            static_cast<int>(material.depth_function),
            static_cast<int>(material.culling),
            static_cast<int>(material.alpha_test),
            static_cast<int>(material.address_u),
            static_cast<int>(material.address_v),
            static_cast<int>(material.colour_op),
            material.alpha_reference,
            material.filtered ? 1 : 0,
            billboard.sheet_rows,
            billboard.sheet_columns,
            batch.first_cell,
            batch.last_cell,
            batch.system->soft_distance,
            is_strip || batch.count == 0
                ? nullptr
                : same_layout<const mote_sprite>(&list.sprites()[batch.first]),
            is_strip ? 0 : batch.count,
            vertex_count(batch),
            index_count(batch),
            batch.system->name.c_str(),
            material.name.c_str(),
            texture != nullptr ? texture->path.c_str() : nullptr,
            image != nullptr ? image->rgba.data() : nullptr,
            image != nullptr ? image->width : 0,
            image != nullptr ? image->height : 0,
            mesh.empty() ? nullptr : &mesh.corners().front().x,
            mesh.uvs().empty() ? nullptr : &mesh.uvs().front().x,
            mesh.corners().size(),
            batch.system->mesh_shading,
            batch.system->premultiplied_alpha ? 1 : 0};
}

mote_status mote_camera_look_at(const float eye[3], const float target[3], float field_of_view,
                                float aspect, mote_camera* camera) {
    return guarded({eye, target, camera}, [&] {
        const auto from = from_floats<Vec3>(eye);
        const auto to = from_floats<Vec3>(target);
        const bool is_sound = detail::is_sane(from) && detail::is_sane(to) && from != to &&
                              field_of_view > 0 && field_of_view < 180 && aspect > 0 &&
                              detail::is_sane(aspect);
        if (is_sound) {
            *camera =
                std::bit_cast<mote_camera>(Camera::look_at(from, to, {field_of_view, aspect}));
        }
        return ok_if(is_sound);
    });
}

mote_status mote_camera_orthographic(const float centre[2], const float size[2], int y_axis,
                                     mote_camera* camera) {
    return guarded({centre, size, camera}, [&] {
        const auto middle = from_floats<Vec2>(centre);
        const auto extent = from_floats<Vec2>(size);
        const bool is_sound = detail::is_sane(middle) && detail::is_sane(extent) &&
                              extent.x >= 1e-9F && extent.y >= 1e-9F &&
                              (y_axis == MOTE_Y_UP || y_axis == MOTE_Y_DOWN);
        if (is_sound) {
            *camera = std::bit_cast<mote_camera>(
                Camera::orthographic(middle, extent, static_cast<Camera::Y>(y_axis)));
        }
        return ok_if(is_sound);
    });
}

mote_status mote_draw_list_create(mote_draw_list** list) {
    return guarded({list}, [&] {
        *list = new mote_draw_list;
        return MOTE_OK;
    });
}

void mote_draw_list_destroy(mote_draw_list* list) {
    delete list;
}

mote_status mote_draw_list_set_flags(mote_draw_list* list, unsigned flags) {
    return guarded({list}, [&] {
        if (flags > (MOTE_LIST_DETAILED | MOTE_LIST_MERGED | MOTE_LIST_SORTED_ACROSS_INSTANCES)) {
            return MOTE_BAD_ARGUMENT;
        }
        list->list =
            DrawList({.is_detailed = (flags & MOTE_LIST_DETAILED) != 0,
                      .merges_batches = (flags & MOTE_LIST_MERGED) != 0,
                      .sorts_across_instances = (flags & MOTE_LIST_SORTED_ACROSS_INSTANCES) != 0});
        list->batches.clear();
        return MOTE_OK;
    });
}

mote_status mote_draw_list_build(mote_draw_list* list, const mote_world* world,
                                 const mote_camera* camera) {
    return guarded({list, world, camera}, [&] {
        if (!detail::is_usable(camera_from(*camera))) {
            return MOTE_BAD_ARGUMENT;
        }
        list->batches.clear();
        list->parameters.clear();
        list->first_parameters.clear();
        list->list.build(world->world, camera_from(*camera));
        for (const Batch& batch : list->list.batches()) {
            list->batches.push_back(describe(list->list, batch));
            list->first_parameters.push_back(list->parameters.size());
            for (const Floats& value : batch.parameters) {
                list->parameters.insert(list->parameters.end(),
                                        {value[0], value[1], value[2], value[3]});
            }
        }
        list->changes = world->changes;
        list->built_at = *world->changes;
        return MOTE_OK;
    });
}

mote_status mote_draw_list_batches(const mote_draw_list* list, const mote_batch** batches,
                                   size_t* count) {
    return guarded({list, batches, count}, [&] {
        return list->is_current() ? hand_out(list->batches, batches, count) : MOTE_STALE_HANDLE;
    });
}

mote_status mote_draw_list_lights(const mote_draw_list* list, const mote_point_light** lights,
                                  size_t* count) {
    return guarded({list, static_cast<const void*>(lights), count}, [&] {
        *lights = same_layout<const mote_point_light>(list->list.lights().data());
        *count = list->list.lights().size();
        return MOTE_OK;
    });
}

mote_status mote_draw_list_triangles(const mote_draw_list* list, size_t batch,
                                     mote_vertex* vertices, size_t vertex_room, uint32_t* indices,
                                     size_t index_room) {
    return with_batch(list, batch, {vertices, indices}, [&](const Batch& chosen) {
        if (vertex_room < vertex_count(chosen) || index_room < index_count(chosen)) {
            return MOTE_BAD_ARGUMENT;
        }
        write_vertices(list->list, chosen, {same_layout<Vertex>(vertices), vertex_room});
        write_indices(chosen, {indices, index_room});
        return MOTE_OK;
    });
}
