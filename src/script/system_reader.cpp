#include "script/system_reader.hpp"

#include "runtime/effect/compiled_effect.hpp"
#include "runtime/effect/validate.hpp"
#include "script/values.hpp"

namespace mote::detail::script {

namespace {

/// Scripts with shorter lives count on OGRE drawing every particle once.
constexpr float shortest_scripted_life = 0.017F;

/// Where a block and its attributes were written.
struct Places {
    Place block;
    std::map<std::string, Place> attributes;

    /// Of an attribute, or of its `_min` or `_max`; failing those, of the block.
    [[nodiscard]] Place of(const std::string& attribute) const {
        const auto found = attributes.lower_bound(attribute);
        return !attribute.empty() && found != attributes.end() &&
                       found->first.starts_with(attribute)
                   ? found->second
                   : block;
    }
};

class SystemReader {
public:
    SystemReader(Context& context, const Block& block)
        : context_(context), report_(context.report), block_(block),
          types_(types_in(context.options.registry)) {}

    Effect read(MaterialReader& materials) {
        const std::size_t errors_before = report_.errors();
        read_block();
        if (report_.errors() == errors_before) {
            report_all(validate(description_, types_, context_.options.limits), Severity::error);
        }
        const bool is_sound = report_.errors() == errors_before;
        if (const std::string name = description_.material.name; !name.empty()) {
            description_.material = materials.read(name, system_places_.of("material"));
        }
        if (is_sound && context_.options.advise) {
            report_all(advise(description_), Severity::warning);
        }
        return is_sound ? compile_valid(std::move(description_), types_, context_.options.limits)
                        : Effect();
    }

private:
    void read_block() {
        description_.name = block_.header.name;
        system_places_.block = block_.header.place;
        check_header(block_.header);
        Parameters parameters;
        description_.declare(parameters);
        const Scope scope(context_, block_, nullptr);
        scope.for_each_attribute(
            [&](const Attribute& attribute) { read_system_attribute(attribute, parameters); });

        for (const Block& child : block_.children) {
            const Header& header = child.header;
            if (header.kind != "emitter" && header.kind != "affector") {
                reject_block(header, "a particle_system holds only emitter and affector blocks");
            } else if (!header.is_abstract &&
                       std::max(emitter_places_.size(), affector_places_.size()) <=
                           context_.options.limits.behaviours) {
                check_header(header);
                read_behaviour(child, scope);
            }
        }
    }

    void check_header(const Header& header) {
        const Word& keyword = header.keyword;
        if (!keyword.text.empty() && keyword.text != header.kind) {
            report_.warn(keyword.place,
                         concat(quote(keyword.text), " is read as ", quote(header.kind),
                                "; OGRE knows only that spelling"));
        }
        if (header.name.empty()) {
            report_.error(header.place, concat(quote(header.kind),
                                               header.kind == "particle_system" ? " needs a name"
                                                                                : " needs a type",
                                               " before its '{'"));
        } else if (keyword.text.empty() &&
                   lower_case(header.name).starts_with("particle system ")) {
            report_.error(header.place, "the keyword is 'particle_system', with an underscore");
        } else if (!header.extra_words.empty()) {
            report_.warn(header.extra_words.front().place,
                         concat("the words after ", quote(header.name),
                                " are ignored; a name with spaces needs quotes"));
        }
    }

    void reject_block(const Header& header, std::string_view rule) {
        constexpr std::array<std::string_view, 2> kinds{"emitter", "affector"};
        const std::string hint =
            header.kind == kinds[0] || header.kind == kinds[1] ? "" : suggest(header.kind, kinds);
        report_.error(
            header.keyword.text.empty() ? header.place : header.keyword.place,
            concat(quote(header.keyword.text), " cannot open a block here: ", rule,
                   hint.empty() ? "; is a '}' or a line break missing before it?" : hint));
    }

    void read_system_attribute(const Attribute& attribute, const Parameters& parameters) {
        const std::string keyword = standard_spelling(attribute.name.text);
        if (keyword == "emitter" || keyword == "affector") {
            report_.warn(
                attribute.name.place,
                concat("this ", keyword, " has no { } body, so it is skipped, as in OGRE"));
        } else if (keyword == "renderer") {
            read_renderer(attribute);
        } else if (const Parameter* parameter =
                       match_parameter(attribute.name, parameters, report_)) {
            const bool is_quota = keyword == "quota" || keyword == "emit_emitter_quota";
            assign(attribute, is_quota ? as_quota(*parameter, attribute) : *parameter,
                   system_places_);
        } else {
            report_unknown(attribute.name, parameters, nullptr);
        }
    }

    /// With the host's limit in place, and 0 ignored as OGRE does.
    Parameter as_quota(Parameter quota, const Attribute& attribute) {
        const Limits& limits = context_.options.limits;
        quota.info.lowest = 0;
        quota.info.highest = quota.name == "quota" ? limits.quota : limits.emit_emitter_quota;
        quota.assign = [this, place = attribute.name.place,
                        set = quota.assign](const Value& value) {
            if (*std::get_if<int>(&value) > 0) {
                set(value);
            } else {
                report_.warn(place, "a quota of 0 is ignored, as in OGRE");
            }
        };
        return quota;
    }

    void read_renderer(const Attribute& attribute) {
        const Parameter renderer{"renderer", {}, std::string(), {"billboard"}, {}};
        if (read_value(attribute, renderer, report_)) {
            if (description_.billboard != Billboard{}) {
                report_.warn(attribute.name.place, "as in OGRE, 'renderer' resets the billboard "
                                                   "attributes above it; move it up to keep them");
            }
            description_.billboard = {};
        }
    }

    void assign(const Attribute& attribute, const Parameter& parameter, Places& places) {
        if (const std::optional<Value> value = read_value(attribute, parameter, report_)) {
            parameter.assign(*value);
            places.attributes[parameter.name] = attribute.values.front().place;
        }
    }

    void read_behaviour(const Block& block, const Scope& outer) {
        const Header& header = block.header;
        for (const Block& child : block.children) {
            reject_block(child.header, concat("an ", header.kind, " holds no blocks"));
        }
        const bool is_emitter = header.kind == "emitter";
        const std::span<const BehaviourType> types =
            is_emitter ? types_.emitters : types_.affectors;
        const std::vector<std::string_view> names = names_of(types);
        const auto index = match_name({header.name, header.place}, names, report_);
        if (!index) {
            report_.warn(header.place,
                         concat("unknown ", header.kind, " type ", quote(header.name),
                                " is skipped",
                                report_.wants(header.place) ? suggest(header.name, names) : ""));
            return;
        }
        const BehaviourType& type = types[*index];
        Places places{header.place, {}};
        Emitter emitter{.shape = {std::string(type.name), {}},
                        .shortest_life = shortest_scripted_life};
        Parameters common;
        if (is_emitter) {
            emitter.direction = type.name == "Point" ? Vec3{1, 0, 0} : emitter.direction;
            emitter.declare(common);
        }

        Scope(context_, block, &outer).for_each_attribute([&](const Attribute& attribute) {
            if (const Parameter* own = match_parameter(attribute.name, type.parameters, report_)) {
                add_setting(attribute, *own, emitter.shape);
            } else if (const Parameter* shared = match_parameter(attribute.name, common, report_)) {
                if (shared->name == "direction" && places.attributes.erase("up") != 0 &&
                    places.attributes.count("direction") == 0) {
                    report_.warn(attribute.name.place, "as in OGRE, 'direction' resets the 'up' "
                                                       "above it; move it up to keep that");
                }
                assign(attribute, *shared, places);
            } else {
                report_unknown(attribute.name, common, &type);
            }
        });

        (is_emitter ? emitter_places_ : affector_places_).push_back(std::move(places));
        if (is_emitter) {
            description_.emitters.push_back(std::move(emitter));
        } else {
            description_.affectors.push_back(std::move(emitter.shape));
        }
    }

    void add_setting(const Attribute& attribute, const Parameter& parameter, Behaviour& behaviour) {
        std::optional<Value> value = read_value(attribute, parameter, report_);
        if (!value) {
            return;
        }
        if (auto* row = std::get_if<ImageRow>(&*value)) {
            fetch(*row, attribute.values.front().place);
        }
        std::erase_if(behaviour.settings,
                      [&](const Setting& earlier) { return earlier.name == parameter.name; });
        behaviour.settings.push_back({parameter.name, std::move(*value)});
    }

    void fetch(ImageRow& row, Place place) {
        const Texture texture =
            load_texture(context_, row.name, place, "the colours are left alone");
        if (!texture.path.empty() && !context_.options.decode_image) {
            report_.warn(place,
                         concat("cannot load ", quote(row.name),
                                ": LoadOptions has no decode_image; the colours are left alone"));
        }
        if (!texture.image || !context_.expand(texture.image->width / 16, place)) {
            return;
        }
        for (std::size_t x = 0; x < texture.image->width; ++x) {
            row.pixels.push_back(assemble<Rgba>(
                [&](auto i) { return to_float(texture.image->rgba[4 * x + i]) / 255; }));
        }
    }

    /// `type` is null for the system block.
    void report_unknown(const Word& name, const Parameters& known, const BehaviourType* type) {
        if (!report_.wants(name.place)) {
            report_.warn(name.place, {});
            return;
        }
        if (name.text.starts_with('#')) {
            report_.warn(name.place, "comments start with '//', not '#'; the line is skipped");
            return;
        }
        for (const auto& types : {types_.emitters, types_.affectors}) {
            for (const BehaviourType& other : types) {
                if (other.parameters.find(name.text) != nullptr) {
                    report_.warn(name.place,
                                 concat(quote(name.text), " is ignored: it is an attribute of ",
                                        other.name, ", not of ",
                                        type != nullptr ? type->name : "a particle_system"));
                    return;
                }
            }
        }
        std::vector<std::string_view> names = names_of(known);
        if (type != nullptr) {
            std::ranges::copy(names_of(type->parameters), std::back_inserter(names));
        }
        report_.warn(name.place,
                     concat("unknown attribute ", quote(name.text), suggest(name.text, names)));
    }

    void report_all(const std::vector<Problem>& problems, Severity severity) {
        for (const Problem& problem : problems) {
            const auto& blocks =
                problem.owner == Problem::Owner::emitter ? emitter_places_ : affector_places_;
            const Places& places =
                problem.owner == Problem::Owner::system ? system_places_ : blocks[problem.index];
            report_.add(severity, places.of(problem.attribute), problem.message);
        }
    }

    Context& context_;
    Report& report_;
    const Block& block_;
    Types types_;
    Description description_;
    Places system_places_;
    std::vector<Places> emitter_places_;
    std::vector<Places> affector_places_;
};

} // namespace

Effect read_system(Context& context, MaterialReader& materials, const Block& block) {
    return SystemReader(context, block).read(materials);
}

} // namespace mote::detail::script
