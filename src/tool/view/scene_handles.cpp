#include "tool/view/scene_handles.hpp"

#include "tool/view/parameter_panel.hpp"
#include "tool/view/theme.hpp"

namespace mote::tool {

namespace {

void add_block_handles(std::vector<LiveHandle>& handles, Commands& commands,
                       const ShownSystem& system, const ShownBlock& block, HandleScene scene) {
    scene.is_local = system.description.local_space;
    const bool is_selected = block.address == commands.selected;
    for (Handle& handle : system.is_editable ? handles_of(block, scene) : std::vector<Handle>()) {
        const auto apply = [&commands, address = block.address,
                            attribute = handle.attribute](const Value& value) {
            commands.set_value(address, attribute, value);
        };
        if (is_selected) {
            const bool stands_out =
                handle.kind == Handle::Kind::arrow || handle.kind == Handle::Kind::rotation;
            handles.push_back({std::move(handle),
                               stands_out ? unsaved_colour : colour_of_kind(block.address.kind),
                               apply});
        } else if (handle.kind == Handle::Kind::position) {
            handle.kind = Handle::Kind::point;
            handle.attribute = block.name + " " + handle.attribute;
            handles.push_back(
                {std::move(handle), colour_of_kind(block.address.kind), apply,
                 [&commands, address = block.address] { commands.selected = address; }});
        }
    }
}

void add_parameter_handles(std::vector<LiveHandle>& handles, std::span<const ShownSystem> systems,
                           Timeline& timeline, float reach) {
    for (const auto& [name, parameter] : steered_parameters(systems, timeline)) {
        const Floats& now = parameter.value;
        if (now.size() == 2 || now.size() == 3) {
            handles.push_back({position_handle(name, {now[0], now[1], now[2]}, {0, 0, 0}, reach),
                               parameter_colour,
                               [&timeline, which = name, size = now.size()](const Value& value) {
                                   timeline.input.parameters[which] =
                                       Floats::from(Floats(std::get<Vec3>(value)).begin(), size);
                               }});
        }
    }
}

} // namespace

std::vector<LiveHandle> scene_handles(Commands& commands, Timeline& timeline, Viewport& viewport) {
    const auto systems = commands.bench.systems();
    const HandleScene scene{timeline.source(), Gizmo::reach_in(viewport.orbit())};
    std::vector<LiveHandle> handles;
    const auto add_blocks = [&](bool selected) {
        for (const ShownSystem& system : *systems) {
            for (const ShownBlock& block : system.blocks) {
                const bool is_outlined = block.address.kind == "emitter" ? viewport.shows_emitters
                                                                         : viewport.shows_colliders;
                if (viewport.shows_handles && (block.address == commands.selected) == selected &&
                    (selected || is_outlined)) {
                    add_block_handles(handles, commands, system, block, scene);
                }
            }
        }
    };
    add_blocks(true);

    Handle source = position_handle("source", timeline.input.source,
                                    scene.source - timeline.input.source, scene.reach);
    source.kind = Handle::Kind::point;
    handles.push_back(
        {std::move(source),
         IM_COL32(255, 60, 200, 255),
         [&timeline](const Value& value) { timeline.input.source = std::get<Vec3>(value); },
         {},
         11});
    if (viewport.shows_handles) {
        add_parameter_handles(handles, *systems, timeline, scene.reach);
    }
    if (viewport.shows_light) {
        Handle light = direction_handle("light", -viewport.light_direction, viewport.orbit().target,
                                        3.5F * scene.reach);
        handles.push_back({std::move(light),
                           IM_COL32(255, 240, 150, 255),
                           [&viewport](const Value& value) {
                               viewport.light_direction = -normalise(std::get<Vec3>(value));
                           },
                           {},
                           8});
    }
    add_blocks(false);
    return handles;
}

} // namespace mote::tool
