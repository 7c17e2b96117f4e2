#include "script/material_reader.hpp"

#include "script/material_words.hpp"
#include "script/numbers.hpp"
#include "script/values.hpp"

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

/// Reads the first texture unit of the first pass of the technique that OGRE would choose.
class PassReader {
public:
    explicit PassReader(Context& context) : context_(context), report_(context.report) {}

    Material read(const Block& definition) {
        const Scope outer(context_, definition, nullptr);
        outer.for_each_attribute([&](const Attribute& attribute) {
            if (standard_spelling(attribute.name.text) == "set_texture_alias" &&
                has_values(attribute, 2)) {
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
        inner.for_each_attribute([&](const Attribute& attribute) { read_attribute(attribute); });
        if (const Block* unit = first_of(*pass, "texture_unit")) {
            alias_ = unit->header.name;
            Scope(context_, *unit, &inner).for_each_attribute([&](const Attribute& attribute) {
                read_attribute(attribute);
            });
            load_frames();
        }
        return material_;
    }

    [[nodiscard]] bool has_shaders() const { return has_shaders_; }

private:
    using Reader = void (PassReader::*)(const Attribute&);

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

    void read_attribute(const Attribute& attribute) {
        static constexpr std::array<std::pair<std::string_view, Reader>, 15> readers{{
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
            {"texture", &PassReader::texture},
            {"anim_texture", &PassReader::anim_texture},
            {"texture_alias", &PassReader::texture_alias},
            {"tex_address_mode", &PassReader::tex_address_mode},
            {"filtering", &PassReader::filtering},
            {"colour_op", &PassReader::choice<&Material::colour_op, words::colour_ops>},
        }};
        static const std::vector<std::string_view> names = [] {
            std::vector<std::string_view> all;
            std::ranges::transform(readers, std::back_inserter(all),
                                   [](const auto& reader) { return reader.first; });
            all.insert(all.end(), words::undrawn.begin(), words::undrawn.end());
            all.insert(all.end(), words::harmless.begin(), words::harmless.end());
            return all;
        }();

        const Word& name = attribute.name;
        const auto index = match_name(name, names, report_);
        if (!index) {
            report_.warn(code::unknown_attribute, name.place,
                         concat("unknown attribute ", quote(name.text),
                                report_.wants(name.place) ? suggest(name.text, names) : ""));
        } else if (*index < readers.size()) {
            if (has_values(attribute, 1)) {
                (this->*readers[*index].second)(attribute);
            }
        } else if (*index < readers.size() + words::undrawn.size()) {
            report_.warn(code::not_drawn, name.place,
                         concat("Mote draws the material without its ", quote(name.text)));
        }
    }

    bool has_values(const Attribute& attribute, std::size_t count) {
        if (attribute.values.size() < count) {
            report_.warn(code::missing_value, attribute.name.place,
                         concat(quote(attribute.name.text), " needs ", count,
                                count == 1 ? " value" : " values", ", and is skipped"));
        }
        return attribute.values.size() >= count;
    }

    /// Sets `target` from the attribute's value at `index`, if that is there and good.
    template <class T>
    void take(const Attribute& attribute, std::size_t index, T& target,
              const ParameterInfo& info = {}) {
        if (index < attribute.values.size()) {
            const Parameter parameter{attribute.name.str(), info, target, {}, {}};
            if (const auto value = read_value({attribute.name, {attribute.values[index]}},
                                              parameter, report_, Severity::warning)) {
                target = *std::get_if<T>(&*value);
            }
        }
    }

    std::optional<std::size_t> pick(const Attribute& attribute, std::size_t index,
                                    std::span<const std::string_view> choices) {
        const Word& word = attribute.values[index];
        const auto found = match_name(word, choices, report_);
        if (!found) {
            report_.warn(code::bad_value, word.place,
                         concat(quote(attribute.name.text), " cannot be ", quote(word.text),
                                suggest_or_list(word.text, choices)));
        }
        return found;
    }

    template <class Enum>
    void pick_into(Enum& target, const Attribute& attribute, std::size_t index,
                   std::span<const std::string_view> choices) {
        target = static_cast<Enum>(
            pick(attribute, index, choices).value_or(static_cast<std::size_t>(target)));
    }

    template <auto Field>
    void field(const Attribute& attribute) {
        take(attribute, 0, material_.*Field);
    }

    template <auto Field, const auto& Choices>
    void choice(const Attribute& attribute) {
        pick_into(material_.*Field, attribute, 0, Choices);
    }

    void scene_blend(const Attribute& attribute) {
        const bool is_named = std::ranges::count(words::blend_names,
                                                 standard_spelling(attribute.values[0].text)) != 0;
        if (!is_named && attribute.values.size() > 1) {
            pick_into(material_.blend.source, attribute, 0, words::blend_factors);
            pick_into(material_.blend.destination, attribute, 1, words::blend_factors);
        } else if (const auto named = pick(attribute, 0, words::blend_names)) {
            material_.blend = words::named_blends[*named];
        }
    }

    void alpha_rejection(const Attribute& attribute) {
        pick_into(material_.alpha_test, attribute, 0, words::comparisons);
        take(attribute, 1, material_.alpha_reference, {.lowest = 0, .highest = 255});
    }

    void point_size(const Attribute& attribute) {
        take(attribute, 0, material_.points.size, {.lowest = 0});
    }

    void point_size_attenuation(const Attribute& attribute) {
        PointSize& points = material_.points;
        take(attribute, 0, points.attenuates);
        take(attribute, 1, points.constant);
        take(attribute, 2, points.linear);
        take(attribute, 3, points.quadratic);
    }

    void texture(const Attribute& attribute) {
        frames_ = {{attribute.values[0].str(), attribute.values[0].place}};
        format_ = {};
        for (const Word& option : std::span(attribute.values).subspan(1)) {
            format_.read(option.text);
        }
    }

    /// `BASE COUNT SECONDS`, for BASE_0 and so on, or `FILE… SECONDS`.
    void anim_texture(const Attribute& attribute) {
        constexpr int most_frames = 256;
        const std::vector<Word>& values = attribute.values;
        if (!has_values(attribute, 3)) {
            return;
        }
        frames_.clear();
        take(attribute, values.size() - 1, material_.animation_duration,
             {.unit = "s", .lowest = 0});
        if (values.size() == 3 && read_numbers(std::array{values[1].text}, 1, 1)) {
            int count = 1;
            take(attribute, 1, count, {.lowest = 1, .highest = most_frames});
            const std::string base = values[0].str();
            const std::size_t dot = std::min(base.rfind('.'), base.size());
            for (int frame = 0; frame < count; ++frame) {
                frames_.emplace_back(concat(base.substr(0, dot), "_", frame, base.substr(dot)),
                                     values[0].place);
            }
        } else if (values.size() - 1 > most_frames) {
            report_.warn(code::past_limit, attribute.name.place,
                         concat("'anim_texture' has more frames than the limit of ", most_frames));
        } else {
            for (const Word& file : std::span(values).first(values.size() - 1)) {
                frames_.emplace_back(file.str(), file.place);
            }
        }
    }

    void texture_alias(const Attribute& attribute) { alias_ = attribute.values[0].str(); }

    void tex_address_mode(const Attribute& attribute) {
        pick_into(material_.address_u, attribute, 0, words::address_modes);
        pick_into(material_.address_v, attribute, attribute.values.size() > 1 ? 1 : 0,
                  words::address_modes);
    }

    void filtering(const Attribute& attribute) {
        static constexpr auto filters =
            words::words("none", "point", "linear", "bilinear", "trilinear", "anisotropic");
        material_.filtered =
            pick(attribute, attribute.values.size() > 1 ? 1 : 0, filters).value_or(2) >= 2;
    }

    void load_frames() {
        if (const auto aliased = aliases_.find(alias_); aliased != aliases_.end()) {
            frames_ = {{aliased->second.str(), aliased->second.place}};
        }
        for (const auto& [name, place] : frames_) {
            material_.frames.push_back(
                load_texture(context_, name, place, "a plain soft sprite stands in", format_));
        }
    }

    Context& context_;
    Report& report_;
    Material material_ = opaque_white();
    std::map<std::string, Word> aliases_;
    std::string alias_;
    TextureFormat format_;
    bool has_shaders_ = false;
    std::vector<std::pair<std::string, Place>> frames_;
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

} // namespace mote::detail::script
