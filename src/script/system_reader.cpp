#include "script/system_reader.hpp"

#include "runtime/advice/advise.hpp"
#include "runtime/compile/system_graph.hpp"
#include "runtime/description/sections.hpp"
#include "runtime/description/shade_code.hpp"
#include "script/block_reader.hpp"
#include "script/named_systems.hpp"

namespace mote::detail::script {

namespace {

bool is_factor_curve(const Node* statement) {
    constexpr std::array<std::string_view, 6> curves{"rate", "speed",  "size",
                                                     "life", "colour", "tint"};
    return std::ranges::count(curves, statement->keyword()) != 0;
}

std::string with_article(std::string_view kind) {
    return concat(kind.starts_with('a') || kind.starts_with('e') ? "an " : "a ", kind);
}

class SystemReader {
public:
    SystemReader(Context& context, BlankBlocks& blanks, const Block& block)
        : context_(context), report_(context.report), blanks_(blanks), block_(block),
          types_(types_in(context.options.registry)), description_(blanks.system) {}

    Draft read(MaterialReader& materials) {
        const std::size_t errors_before = report_.errors();
        read_block();
        std::string shade = std::exchange(description_.shading.code, {});
        if (report_.errors() == errors_before) {
            for (const Note& note :
                 located(validate(description_, types_, context_.options.limits, fields_checked()),
                         Severity::error)) {
                report_.add(note);
            }
        }
        const bool is_sound = report_.errors() == errors_before;
        for (const auto& [material, word] :
             {std::pair(&description_.material, "material"),
              std::pair(&description_.trail.material, "trail_material")}) {
            if (const std::string name = material->name; !name.empty()) {
                *material = materials.read(name, places_of(Owner::system).front().of(word));
            }
        }
        use_premultiplied_images(description_);
        Draft draft;
        if (is_sound) {
            keep_shade(std::move(shade));
            draft.references = references();
            if (context_.options.advise) {
                for (const Places& parameter : places_of(Owner::parameter)) {
                    draft.defaults.push_back(parameter.of("default"));
                }
                // These can make something of a clear or a black particle.
                const bool has_shaders = materials.has_shaders(description_.material.name) ||
                                         !description_.material.units.empty() ||
                                         !description_.shading.code.empty() ||
                                         description_.shading.rim_colour != Shading{}.rim_colour;
                for (const bool is_target : {false, true}) {
                    draft.advice[is_target ? 1 : 0] = located(
                        advise(description_, types_, {is_target, has_shaders}), Severity::warning);
                }
            }
            draft.description = std::make_shared<const Description>(std::move(description_));
        }
        return draft;
    }

private:
    using Owner = Problem::Owner;

    std::vector<Places>& places_of(Owner owner) { return places_[static_cast<std::size_t>(owner)]; }

    /// Each value was checked as it was read. But a mesh is loaded after that, and a quota is
    /// checked against the host's limit instead of its own.
    [[nodiscard]] Fields fields_checked() const {
        const auto fits = [&](std::string_view word, int quota) {
            return quota <= blanks_.system_parameters.find(word)->info.highest;
        };
        return description_.mesh == Mesh{} && fits("quota", description_.quota) &&
                       fits("emit_emitter_quota", description_.emit_emitter_quota)
                   ? Fields::checked
                   : Fields::unchecked;
    }

    /// As with its material, nothing in a system's `shade` stops it from playing.
    void keep_shade(std::string code) {
        description_.shading.code = std::move(code);
        std::vector<Problem> problems;
        const ShadeCode compiled = compile_shade(description_, context_.options.limits, problems);
        for (const Note& note : located(problems, Severity::error)) {
            report_.add(note);
            description_.shading.code.clear();
        }
        const auto textures = [](const Material& one) {
            return one.units.size() + (one.frames.empty() ? 0 : 1);
        };
        const std::size_t count =
            std::max(textures(description_.material), textures(description_.trail.material));
        if (const int last = static_cast<int>(std::bit_width(compiled.units)) - 1;
            std::cmp_greater_equal(last, count)) {
            report_.warn(code::cannot_load, places_of(Owner::system).front().of("shade"),
                         concat("the material has no texture ", last,
                                ", so 'sample' gives white; they count from 0"));
        }
    }

    void read_block() {
        description_ = {.name = block_.header.name};
        check_header(block_.header);
        const Parameters& parameters = blanks_.system_parameters;
        const Scope scope(context_, block_, nullptr);
        BlockReader reader(context_, block_.header.place);
        scope.for_each_attribute([&](const Attribute& attribute) {
            const bool is_code = !attribute.values.empty() && attribute.values.front().is_code;
            if (is_code && lower_case(attribute.name.text) == "shade") {
                std::vector<Binding> none;
                reader.read(attribute, *parameters.find("shade"), parameters, scope, none);
            } else {
                read_system_attribute(attribute, parameters, reader);
            }
        });
        reader.finish();
        places_of(Owner::system).push_back(std::move(reader.places));

        const auto count_of = [&](std::string_view kind) {
            return static_cast<std::size_t>(
                std::ranges::count(block_.children, kind,
                                   [](const Block& child) -> auto& { return child.header.kind; }));
        };
        description_.emitters.reserve(count_of("emitter"));
        description_.affectors.reserve(count_of("affector"));
        for (const Block& child : block_.children) {
            // One with no curves is there only for expressions to read.
            if (child.header.kind == "parameter" &&
                std::ranges::none_of(child.statements, is_factor_curve)) {
                parameter_names_.insert(child.header.name);
            }
        }
        for (const Block& child : block_.children) {
            const Header& header = child.header;
            const auto kind =
                std::ranges::find(block_kinds.begin() + 1, block_kinds.end(), header.kind);
            const auto owner = static_cast<Owner>(kind - block_kinds.begin());
            if (kind == block_kinds.end()) {
                reject_block(header, "a particle_system holds only emitter, affector, parameter, "
                                     "attribute, curve, ramp and member blocks");
            } else if (!header.is_abstract &&
                       places_of(owner).size() <= context_.options.limits.behaviours) {
                check_header(header);
                read_child(owner, child, Scope(context_, child, &scope));
            }
        }
    }

    void read_child(Owner owner, const Block& block, const Scope& scope) {
        const Header& header = block.header;
        for (const Block& child : block.children) {
            reject_block(child.header, header.name == "Code"
                                           ? "it holds only 'on_birth { }' and 'on_step { }'"
                                           : concat(with_article(header.kind), " holds no blocks"));
        }
        if (owner <= Owner::affector) {
            read_behaviour(owner, block, scope);
        }
        for_named_blocks(description_, [&](Owner kind, auto& blocks) {
            if (kind == owner) {
                name_of_block(blocks.emplace_back()) = header.name;
                read_plain(owner, block, scope, blocks.back());
            }
        });
    }

    void read_plain(Owner owner, const Block& block, const Scope& scope, auto& target) {
        const Header& header = block.header;
        Parameters parameters = parameters_of(target);
        BlockReader reader(context_, header.place);
        scope.for_each_attribute([&](const Attribute& attribute) {
            if constexpr (requires { size_default(target, 1); }) {
                // Curves turn one number into a factor, so a parameter that has them has only one.
                if (standard_spelling(attribute.name.text) == "default" &&
                    std::ranges::none_of(block.statements, is_factor_curve)) {
                    size_default(target, count_numbers(attribute));
                    parameters = parameters_of(target);
                }
            }
            if (const Parameter* parameter = match_parameter(attribute.name, parameters, report_)) {
                reader.read(attribute, *parameter);
            } else {
                report_unknown(attribute.name, parameters, nullptr, with_article(header.kind));
            }
        });
        reader.finish();
        places_of(owner).push_back(std::move(reader.places));
    }

    std::vector<Reference> references() {
        std::vector<Reference> found;
        for_named_systems(
            description_, [&](const std::string& name, Owner owner, std::size_t index) {
                const Places& places = places_of(owner)[index];
                const bool is_sub_emitter = owner == Owner::affector;
                found.push_back(
                    {name, is_sub_emitter ? places.of("system") : places.block, is_sub_emitter});
            });
        return found;
    }

    void check_header(const Header& header) {
        const Word& keyword = header.keyword;
        if (!keyword.text.empty() && keyword.text != header.kind) {
            report_.warn(code::spelling, keyword.place,
                         concat(quote(keyword.text), " is read as ", quote(header.kind),
                                "; OGRE knows only that spelling"));
        }
        if (header.name.empty()) {
            report_.error(code::syntax, header.place,
                          concat(quote(header.kind),
                                 header.kind == "emitter" || header.kind == "affector"
                                     ? " needs a type"
                                     : " needs a name",
                                 " before its '{'"));
        } else if (keyword.text.empty() &&
                   lower_case(header.name).starts_with("particle system ")) {
            report_.error(code::syntax, header.place,
                          "the keyword is 'particle_system', with an underscore");
        } else if (!header.extra_words.empty()) {
            report_.warn(code::ignored, header.extra_words.front().place,
                         concat("the words after ", quote(header.name),
                                " are ignored; a name with spaces needs quotes"));
        }
    }

    void reject_block(const Header& header, std::string_view rule) {
        const auto kinds = std::span(block_kinds).subspan(1);
        const std::string hint =
            std::ranges::count(kinds, header.kind) != 0 ? "" : suggest(header.kind, kinds);
        report_.error(
            code::syntax, header.keyword.text.empty() ? header.place : header.keyword.place,
            concat(quote(header.keyword.text), " cannot open a block here: ", rule,
                   hint.empty() ? "; is a '}' or a line break missing before it?" : hint));
    }

    void read_system_attribute(const Attribute& attribute, const Parameters& parameters,
                               BlockReader& reader) {
        const std::string keyword = standard_spelling(attribute.name.text);
        if (keyword == "emitter" || keyword == "affector") {
            report_.warn(
                code::ignored, attribute.name.place,
                concat("this ", keyword, " has no { } body, so it is skipped, as in OGRE"));
        } else if (keyword == "member" || keyword == "parameter") {
            report_.error(code::syntax, attribute.name.place,
                          concat("a ", keyword, " needs a { } body, even an empty one"));
        } else if (keyword == "attribute" || keyword == "curve" || keyword == "ramp") {
            report_.warn(code::unknown_attribute, attribute.name.place,
                         concat(with_article(keyword), " needs a { } body, so this is skipped"));
        } else if (const Parameter* parameter =
                       match_parameter(attribute.name, parameters, report_)) {
            const bool is_quota = keyword == "quota" || keyword == "emit_emitter_quota";
            reader.read(attribute, is_quota ? as_quota(*parameter, attribute) : *parameter);
            if (keyword == "renderer" && !attribute.values.empty() &&
                description_.renderer == Look::billboard) {
                reset_billboard(attribute);
            }
        } else {
            report_unknown(attribute.name, parameters, nullptr, "a particle_system");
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
                report_.warn(code::ignored, place, "a quota of 0 is ignored, as in OGRE");
            }
        };
        return quota;
    }

    void reset_billboard(const Attribute& attribute) {
        if (description_.billboard != Billboard{}) {
            report_.warn(code::reset_attribute, attribute.name.place,
                         "as in OGRE, 'renderer' resets the billboard "
                         "attributes above it; move it up to keep them");
        }
        description_.billboard = {};
    }

    /// For an expression that lacks its `=`.
    void hint_at_equals(const Attribute& attribute) {
        const auto is_code = [&](const Word& word) {
            return word.text == "*" || word.text == "/" || word.text.starts_with("vec3(") ||
                   (!word.is_code && parameter_names_.contains(word.text));
        };
        constexpr std::array<std::string_view, 4> names{"name", "emit_emitter", "system",
                                                        "host_mesh"};
        if (std::ranges::any_of(attribute.values, is_code) &&
            std::ranges::count(names, attribute.name.text) == 0) {
            report_.warn(code::misread_value, attribute.name.place,
                         concat("this looks like an expression, which needs an '=': write '",
                                attribute.name.text, " = …'"));
        }
    }

    void read_behaviour(Owner owner, const Block& block, const Scope& scope) {
        const Header& header = block.header;
        const bool is_emitter = owner == Owner::emitter;
        const std::span<const BehaviourType> types =
            is_emitter ? types_.emitters : types_.affectors;
        const std::vector<std::string_view> names = names_of(types);
        const auto index = match_name({header.name, header.place}, names, report_);
        if (!index) {
            report_.warn(code::unknown_type, header.place,
                         concat("unknown ", header.kind, " type ", quote(header.name),
                                " is skipped",
                                report_.wants(header.place) ? suggest(header.name, names) : ""));
            return;
        }
        const BehaviourType& type = types[*index];
        BlockReader reader(context_, header.place);
        Places& places = reader.places;
        Emitter& emitter = blanks_.emitter;
        emitter = scripted_emitter(type.name);
        emitter.shape.settings.reserve(is_emitter ? 0 : block.statements.size());
        const Parameters none;
        const Parameters& common = is_emitter ? blanks_.emitter_parameters : none;

        scope.for_each_attribute([&](const Attribute& attribute) {
            hint_at_equals(attribute);
            if (!(emitter.bindings.empty() && emitter.shape.bindings.empty()) &&
                attribute.name.text.find_first_of("+-*/?") == 0) {
                report_.error(code::bad_code, attribute.name.place,
                              "a line cannot start with an operator; to continue a line, end it "
                              "with the operator");
            } else if (const Parameter* own =
                           match_parameter(attribute.name, type.parameters, report_)) {
                reader.read(attribute, as_setting(*own, emitter.shape), type.parameters, scope,
                            emitter.shape.bindings);
            } else if (const Parameter* shared = match_parameter(attribute.name, common, report_)) {
                const bool is_constant =
                    attribute.values.empty() || !attribute.values.front().is_code;
                if (shared->name == "direction" && is_constant && !is_bound(emitter, "up") &&
                    places.forget("up") && !places.has("direction")) {
                    report_.warn(code::reset_attribute, attribute.name.place,
                                 "as in OGRE, 'direction' resets the 'up' "
                                 "above it; move it up to keep that");
                }
                reader.read(attribute, *shared, common, scope, emitter.bindings);
            } else {
                report_unknown(attribute.name, common, &type, type.name);
            }
        });

        reader.finish();
        emitter.shape.settings.shrink_to_fit();
        places_of(owner).push_back(std::move(places));
        if (is_emitter) {
            description_.emitters.push_back(std::move(emitter));
        } else {
            description_.affectors.push_back(std::move(emitter.shape));
        }
    }

    /// `type` is null unless the block is a behaviour's.
    void report_unknown(const Word& name, const Parameters& known, const BehaviourType* type,
                        std::string_view block) {
        if (!report_.wants(name.place)) {
            report_.warn(code::unknown_attribute, name.place, {});
            return;
        }
        if (name.text.starts_with('#')) {
            report_.warn(code::syntax, name.place,
                         "comments start with '//', not '#'; the line is skipped");
            return;
        }
        for (const auto& types : {types_.emitters, types_.affectors}) {
            for (const BehaviourType& other : types) {
                if (other.parameters.find(name.text) != nullptr) {
                    report_.warn(code::unknown_attribute, name.place,
                                 concat(quote(name.text), " is ignored: it is an attribute of ",
                                        other.name, ", not of ", block));
                    return;
                }
            }
        }
        std::vector<std::string_view> names = names_of(known);
        if (type != nullptr) {
            std::ranges::copy(names_of(type->parameters), std::back_inserter(names));
        }
        report_.warn(code::unknown_attribute, name.place,
                     concat("unknown attribute ", quote(name.text), suggest(name.text, names)));
    }

    std::vector<Note> located(const std::vector<Problem>& problems, Severity severity) {
        std::vector<Note> notes;
        notes.reserve(problems.size());
        for (const Problem& problem : problems) {
            const Places& places = places_of(problem.owner)[problem.index];
            const auto code = places.code.find(problem.attribute);
            notes.push_back({severity, problem.code,
                             problem.length != 0 && code != places.code.end()
                                 ? code->second.place_of(problem.offset, problem.length)
                                 : places.of(problem.attribute),
                             problem.message});
        }
        return notes;
    }

    Context& context_;
    Report& report_;
    BlankBlocks& blanks_;
    const Block& block_;
    Types types_;
    Description& description_;
    std::set<std::string_view> parameter_names_;
    std::array<std::vector<Places>, block_kinds.size()> places_;
};

} // namespace

Draft read_system(Context& context, MaterialReader& materials, BlankBlocks& blanks,
                  const Block& block) {
    return SystemReader(context, blanks, block).read(materials);
}

} // namespace mote::detail::script
