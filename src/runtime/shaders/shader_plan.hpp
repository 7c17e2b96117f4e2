// The shaders for one material of a system. They are written without their declarations of values,
// so that one text serves every dialect of GLSL.
#pragma once

#include "runtime/shaders/shader_values.hpp"

namespace mote::detail {

/// The texture bindings. A material's units follow these three.
enum TextureSlot : std::uint8_t { picture_slot, depth_slot, scene_colour_slot, first_unit_slot };

/// The locations of the vertex shader's inputs. The attributes that `shade` reads follow them.
enum VertexInput : std::uint8_t {
    centre_input,
    right_input,
    up_input,
    colour_input,
    position_input,
    uv_input,
    normal_input,
    z_axis_input,
    particle_input,
    first_attribute_input,
    /// A merged batch has no particle data.
    part_input = particle_input
};

/// A particle's data starts with its age, its lifetime, its id and its instance's time.
inline constexpr std::size_t fixed_particle_floats = 4;

struct ShaderPlan {
    /// Where an attribute is among the numbers of a particle's data.
    struct Attribute {
        std::size_t first;
        std::size_t size;
    };

    std::string vertex;
    std::string fragment;
    /// Of both texts.
    std::uint64_t digest = 0;
    bool reads_particles = false;
    bool reads_smooth_normals = false;
    bool refracts = false;
    /// It draws merged batches, and reads `MergedValues`.
    bool is_merged = false;
    /// The name of the sampler for each `TextureSlot`. The shaders may not declare them all.
    std::vector<std::string> samplers{"picture", "scene_depth", "scene_colour"};
    std::vector<Attribute> attributes{};
    /// The index in the description of each element of the shaders' `parameters`.
    std::vector<std::size_t> parameters{};
};

/// For a system that has none of the features below.
ShaderPlan plain_shaders();

/// Null if the plain shaders will do.
std::shared_ptr<const ShaderPlan> plan_shaders(const Description& system, const Material& material,
                                               Batch::Kind kind, const ShadeCode& shade);

/// The last one with that use that has an image; null if there is none.
const TextureUnit* unit_used_as(const Material& material, TextureUse use);

} // namespace mote::detail
