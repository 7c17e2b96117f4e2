#include "script/material_reader.hpp"

#include "script/material_words.hpp"
#include "script/texture_unit_reader.hpp"

#include <algorithm>

namespace mote::detail::script {

namespace {

namespace words = material_words;

/// What OGRE gives a material that says nothing.
Material opaque_white() {
    return {.blend = {BlendFactor::one, BlendFactor::zero},
            .depth_write = true,
            .culling = Culling::clockwise,
            .frames = {},
            .address_u = AddressMode::wrap,
            .address_v = AddressMode::wrap};
}

/// Reads the first pass of the technique that OGRE would choose.
class PassReader {
public:
    explicit PassReader(Context& context) : context_(context), report_(context.report) {}

    Material read(const Block& definition) {
        const Scope outer(context_, definition, nullptr);
        outer.for_each_attribute([&](const Attribute& attribute) {
            if (standard_spelling(attribute.name.text) == "set_texture_alias" &&
                MaterialValues(attribute, report_).has(2)) {
                aliases_.insert_or_assign(attribute.values[0].str(), attribute.values[1]);
            }
        });
        const Block* technique = technique_of(definition);
        const Block* pass = technique != nullptr ? first_of(*technique, "pass") : nullptr;
        if (pass == nullptr) {
            return material_;
        }
        has_shaders_ = std::ranges::any_of(pass->children, [](const Block& child) {
            const std::string& kind = child.header.kind;
            return kind.ends_with("_program_ref") && !kind.starts_with("shadow_");
        });
        const Scope middle(context_, *technique, &outer);
        const Scope inner(context_, *pass, &middle);
        // A unit's word that stands in the pass counts for the first unit.
        TextureUnitReader first(context_);
        inner.for_each_attribute(
            [&](const Attribute& attribute) { read_attribute(attribute, first); });
        read_units(*pass, inner, first);
        return material_;
    }

    [[nodiscard]] bool has_shaders() const { return has_shaders_; }

private:
    using Reader = void (PassReader::*)(const MaterialValues&);

    static const Block* technique_of(const Block& definition) {
        const auto is_for_another_scheme = [](const Node* statement) {
            return statement->size() > 1 && statement->keyword() == "scheme" &&
                   (*statement)[1].text != "Default";
        };
        const Block* fallback = nullptr;
        for (const Block& child : definition.children) {
            if (child.header.kind == "technique") {
                if (std::ranges::none_of(child.statements, is_for_another_scheme)) {
                    return &child;
                }
                fallback = fallback != nullptr ? fallback : &child;
            }
        }
        return fallback;
    }

    const Block* first_of(const Block& parent, std::string_view kind) {
        const Block* first = nullptr;
        for (const Block& child : parent.children) {
            if (child.header.kind == kind && first == nullptr) {
                first = &child;
            } else if (child.header.kind == kind) {
                report_.warn(code::not_drawn, child.header.place,
                             concat("only the first ", kind, " is drawn"));
            }
        }
        return first;
    }

    void read_units(const Block& pass, const Scope& scope, TextureUnitReader& first) {
        std::size_t count = 0;
        for (const Block& block : pass.children) {
            if (block.header.kind != "texture_unit") {
                continue;
            }
            if (count == Material::most_units) {
                report_.warn(code::past_limit, block.header.place,
                             concat("only the first ", count, " texture units are drawn"));
                break;
            }
            TextureUnitReader further(context_);
            TextureUnitReader& reader = count++ == 0 ? first : further;
            reader.alias = block.header.name;
            Scope(context_, block, &scope).for_each_attribute([&](const Attribute& attribute) {
                read_attribute(attribute, reader);
            });
            reader.finish(aliases_);
            if (count == 1 && reader.can_be_main()) {
                reader.make_main(material_);
            } else {
                add_unit(reader, block.header.place, count - 1);
            }
        }
        const auto has = [&](TextureUse use) {
            return std::ranges::count(material_.units, use, &TextureUnit::use) != 0;
        };
        if (has(TextureUse::six_way_positive) != has(TextureUse::six_way_negative)) {
            report_.warn(
                code::not_drawn, pass.header.place,
                "six-way lighting needs both a 'six_way_positive' and a 'six_way_negative' unit");
        }
    }

    /// A unit that is not drawn keeps its place, so that `shade` counts as the script does.
    void add_unit(TextureUnitReader& reader, Place place, std::size_t number) {
        material_.units.resize(number - (material_.frames.empty() ? 0 : 1));
        const TextureUse use = reader.unit.use;
        const bool may_repeat =
            use == TextureUse::colour || use == TextureUse::mask || use == TextureUse::data;
        const std::string why =
            !reader.has_use && has_shaders_ ? "it is for the pass's own shader programs"
            : !reader.has_use && reader.has_undrawn_word ? "Mote cannot tell how it is combined"
            : !reader.has_texture()                      ? "it has no 'texture'"
            : !may_repeat && std::ranges::count(material_.units, use, &TextureUnit::use) != 0
                ? concat("an earlier one is used as ",
                         quote(words::uses[static_cast<std::size_t>(use)]))
                : "";
        if (why.empty()) {
            material_.units.push_back(reader.make_unit());
        } else {
            report_.warn(code::not_drawn, place, concat("this texture_unit is not drawn: ", why));
        }
    }

    void read_attribute(const Attribute& attribute, TextureUnitReader& unit) {
        static constexpr std::array<std::pair<std::string_view, Reader>, 9> readers{{
            {"scene_blend", &PassReader::scene_blend},
            // Its second half is for the target's alpha, which is the host's business.
            {"separate_scene_blend", &PassReader::scene_blend},
            {"depth_check", &PassReader::field<&Material::depth_check>},
            {"depth_write", &PassReader::field<&Material::depth_write>},
            {"depth_func", &PassReader::choice<&Material::depth_function, words::comparisons>},
            {"cull_hardware", &PassReader::choice<&Material::culling, words::cullings>},
            {"alpha_rejection", &PassReader::alpha_rejection},
            {"point_size", &PassReader::point_size},
            {"point_size_attenuation", &PassReader::point_size_attenuation},
        }};
        static const std::vector<std::string_view> names = [] {
            std::vector<std::string_view> all;
            std::ranges::transform(readers, std::back_inserter(all),
                                   [](const auto& reader) { return reader.first; });
            std::ranges::copy(TextureUnitReader::names(), std::back_inserter(all));
            all.insert(all.end(), words::undrawn.begin(), words::undrawn.end());
            all.insert(all.end(), words::harmless.begin(), words::harmless.end());
            return all;
        }();
        const std::size_t first_harmless = names.size() - words::harmless.size();

        const Word& name = attribute.name;
        const MaterialValues values(attribute, report_);
        const auto index = match_name(name, names, report_);
        if (!index) {
            report_.warn(code::unknown_attribute, name.place,
                         concat("unknown attribute ", quote(name.text),
                                name.text == "shade" || name.text == "lit"
                                    ? "; it belongs in the particle_system"
                                : report_.wants(name.place) ? suggest(name.text, names)
                                                            : ""));
        } else if (*index < first_harmless - words::undrawn.size()) {
            if (values.has(1)) {
                *index < readers.size() ? (this->*readers[*index].second)(values)
                                        : unit.read(*index - readers.size(), values);
            }
        } else if (*index < first_harmless) {
            values.warn_of_not_drawing();
            unit.has_undrawn_word = true;
        }
    }

    template <auto Field>
    void field(const MaterialValues& values) {
        values.take(0, material_.*Field);
    }

    template <auto Field, const auto& Choices>
    void choice(const MaterialValues& values) {
        values.pick_into(material_.*Field, 0, Choices);
    }

    void scene_blend(const MaterialValues& values) {
        const bool is_named =
            std::ranges::count(words::blend_names, standard_spelling(values.words()[0].text)) != 0;
        if (!is_named && values.words().size() > 1) {
            values.pick_into(material_.blend.source, 0, words::blend_factors);
            values.pick_into(material_.blend.destination, 1, words::blend_factors);
        } else if (const auto named = values.pick(0, words::blend_names)) {
            material_.blend = words::named_blends[*named];
        }
    }

    void alpha_rejection(const MaterialValues& values) {
        values.pick_into(material_.alpha_test, 0, words::comparisons);
        values.take(1, material_.alpha_reference, {.lowest = 0, .highest = 255});
    }

    void point_size(const MaterialValues& values) {
        values.take(0, material_.points.size, {.lowest = 0});
    }

    void point_size_attenuation(const MaterialValues& values) {
        PointSize& points = material_.points;
        values.take(0, points.attenuates);
        values.take(1, points.constant);
        values.take(2, points.linear);
        values.take(3, points.quadratic);
    }

    Context& context_;
    Report& report_;
    Material material_ = opaque_white();
    TextureUnitReader::Aliases aliases_;
    bool has_shaders_ = false;
};

} // namespace

Material MaterialReader::read(const std::string& name, Place place) {
    if (const auto known = known_.find(name); known != known_.end()) {
        return known->second;
    }
    const auto own = context_.script.definitions.find({"material", name});
    const Node* node =
        own != context_.script.definitions.end()
            ? own->second
            : context_.media.find_definition("material", name, context_.script.source.path());
    Material material;
    if (node != nullptr) {
        const std::optional<Block> definition = inheritance_.resolve(*node);
        PassReader reader(context_);
        material = definition ? reader.read(*definition) : material;
        if (reader.has_shaders()) {
            with_shaders_.insert(name);
        }
    } else if (name == "BaseWhite" || name == "BaseWhiteNoLighting") { // built into OGRE
        material = opaque_white();
    } else {
        context_.report.warn(
            code::missing_material, place,
            concat(
                "material ", quote(name), " is not found, so particles are soft additive sprites",
                context_.report.wants_search(place) ? context_.media.hint_for_material(name) : ""));
        return {.name = name};
    }
    material.name = name;
    return known_.emplace(name, std::move(material)).first->second;
}

Texture load_texture(Context& context, const std::string& name, Place place,
                     std::string_view consequence, TextureFormat format) {
    const Result<std::string> path = context.media.find_file(name, place.source->path());
    std::string problem = path.reason();
    Texture texture{name, *path};
    if (path && context.options.decode_image) {
        const auto& image = context.media.image(*path, format);
        texture.image = *image;
        problem = image.reason();
    }
    if (!problem.empty()) {
        context.report.warn(code::cannot_load, place,
                            concat("cannot load ", quote(name), ": ", problem, "; ", consequence));
    }
    return texture;
}

void use_premultiplied_images(Description& system) {
    const auto swap_in = [](Texture& texture) {
        if (texture.image && texture.image->premultiplied) {
            texture.image = texture.image->premultiplied;
        }
    };
    for (Material* material : {&system.material, &system.trail.material}) {
        if (!system.premultiplied_alpha && material->blend.source != BlendFactor::one) {
            continue;
        }
        std::ranges::for_each(material->frames, swap_in);
        for (TextureUnit& unit : material->units) {
            if (unit.use == TextureUse::colour) {
                swap_in(unit.texture);
            }
        }
    }
}

} // namespace mote::detail::script
