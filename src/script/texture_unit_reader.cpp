#include "script/texture_unit_reader.hpp"

#include "language/glsl.hpp"
#include "script/material_reader.hpp"
#include "script/material_words.hpp"
#include "script/numbers.hpp"

namespace mote::detail::script {

namespace {

void take_pair(const MaterialValues& values, Vec2& pair) {
    if (values.has(2)) {
        values.take(0, pair.x);
        values.take(1, pair.y);
    }
}

} // namespace

auto TextureUnitReader::readers() -> std::span<const std::pair<std::string_view, Reader>> {
    namespace words = material_words;
    using Self = TextureUnitReader&;
    using Values = const MaterialValues&;
    static constexpr auto all = std::to_array<std::pair<std::string_view, Reader>>({
        {"texture", [](Self self, Values values) { self.read_texture(values); }},
        {"anim_texture", [](Self self, Values values) { self.read_frames(values); }},
        {"texture_alias", [](Self self, Values values) { self.alias = values.words()[0].str(); }},
        {"tex_address_mode",
         [](Self self, Values values) {
             values.pick_into(self.unit.address_u, 0, words::address_modes);
             values.pick_into(self.unit.address_v, values.words().size() > 1 ? 1 : 0, words::address_modes);
         }},
        {"filtering",
         [](Self self, Values values) {
             constexpr auto filters = words::words("none", "point", "linear", "bilinear", "trilinear", "anisotropic");
             self.unit.filtered = values.pick(values.words().size() > 1 ? 1 : 0, filters).value_or(2) >= 2;
         }},
        {"colour_op", [](Self self, Values values) { values.pick_into(self.unit.colour_op, 0, words::colour_ops); }},
        {"colour_op_ex", [](Self self, Values values) { self.read_extended_operation(values); }},
        {"scroll", [](Self self, Values values) { take_pair(values, self.unit.transform.scroll); }},
        {"scroll_anim", [](Self self, Values values) { take_pair(values, self.unit.transform.scroll_speed); }},
        {"scale", [](Self self, Values values) { take_pair(values, self.unit.transform.scale); }},
        {"rotate", [](Self self, Values values) { values.take(0, self.unit.transform.rotation); }},
        {"rotate_anim", [](Self self, Values values) { values.take(0, self.unit.transform.rotation_speed); }},
        {"wave_xform", [](Self self, Values values) { self.read_wave(values); }},

        {"use_as", [](Self self, Values values) { self.has_use = values.pick_into(self.unit.use, 0, words::uses); self.has_undrawn_word |= !self.has_use; }},
        {"flipbook",
         [](Self self, Values values) {
             if (bool is_on = false; values.take(0, is_on)) {
                 self.is_flipbook_ = is_on;
             }
         }},
        {"strength",
         [](Self self, Values values) {
             self.strength_word_ = values.name();
             values.take(0, self.unit.strength.x);
             self.unit.strength.y = self.unit.strength.x;
             values.take(1, self.unit.strength.y);
         }},
        {"dissolve_key", [](Self self, Values values) { self.read_dissolve_key(values); }},
        {"softness",
         [](Self self, Values values) {
             self.dissolve_word_ = values.name();
             values.take(0, self.unit.softness, {.lowest = 0, .highest = 1});
         }},
        {"edge_width",
         [](Self self, Values values) {
             self.dissolve_word_ = values.name();
             values.take(0, self.unit.edge_width, {.lowest = 0, .highest = 1});
         }},
        {"edge_colour",
         [](Self self, Values values) {
             self.dissolve_word_ = values.name();
             values.take_all(self.unit.edge_colour, {.lowest = 0, .highest = 1e4});
         }},
    });
    return all;
}

std::vector<std::string_view> TextureUnitReader::names() {
    std::vector<std::string_view> all;
    std::ranges::transform(readers(), std::back_inserter(all),
                           [](const auto& reader) { return reader.first; });
    return all;
}

void TextureUnitReader::read(std::size_t index, const MaterialValues& values) {
    readers()[index].second(*this, values);
}

void TextureUnitReader::read_texture(const MaterialValues& values) {
    frames_ = {{values.words()[0].str(), values.words()[0].place}};
    format_ = {};
    for (const Word& option : values.words().subspan(1)) {
        format_.read(option.text);
    }
}

/// `BASE COUNT SECONDS`, for BASE_0 and so on, or `FILE… SECONDS`.
void TextureUnitReader::read_frames(const MaterialValues& values) {
    constexpr int most_frames = 256;
    const std::span<const Word> words = values.words();
    if (!values.has(3)) {
        return;
    }
    frames_.clear();
    values.take(words.size() - 1, animation_duration_, {.unit = "s", .lowest = 0});
    if (words.size() == 3 && read_numbers(std::array{words[1].text}, 1, 1)) {
        int count = 1;
        values.take(1, count, {.lowest = 1, .highest = most_frames});
        const std::string base = words[0].str();
        const std::size_t dot = std::min(base.rfind('.'), base.size());
        for (int frame = 0; frame < count; ++frame) {
            frames_.emplace_back(concat(base.substr(0, dot), "_", frame, base.substr(dot)),
                                 words[0].place);
        }
    } else if (words.size() - 1 > most_frames) {
        context_.report.warn(
            code::past_limit, values.name().place,
            concat("'anim_texture' has more frames than the limit of ", most_frames));
    } else {
        for (const Word& file : words.first(words.size() - 1)) {
            frames_.emplace_back(file.str(), file.place);
        }
    }
}

/// `TARGET FORM BASE FREQUENCY PHASE AMPLITUDE`.
void TextureUnitReader::read_wave(const MaterialValues& values) {
    TextureWave wave;
    TextureWave::Target target{};
    if (values.has(6) && values.pick_into(target, 0, material_words::wave_targets) &&
        values.pick_into(wave.form, 1, material_words::wave_forms) && values.take(2, wave.base) &&
        values.take(3, wave.frequency) && values.take(4, wave.phase) &&
        values.take(5, wave.amplitude)) {
        unit.transform.waves[target] = wave;
    }
}

/// Only the forms that say the same as a `colour_op`.
void TextureUnitReader::read_extended_operation(const MaterialValues& values) {
    constexpr auto forms = std::to_array<std::pair<std::string_view, ColourOp>>({
        {"modulate src_texture src_current", ColourOp::modulate},
        {"modulate src_current src_texture", ColourOp::modulate},
        {"add src_texture src_current", ColourOp::add},
        {"add src_current src_texture", ColourOp::add},
        {"source1 src_texture src_current", ColourOp::replace},
        {"blend_texture_alpha src_texture src_current", ColourOp::alpha_blend},
    });
    std::string written;
    for (const Word& word : values.words()) {
        written += concat(written.empty() ? "" : " ", word.text);
    }
    const auto form =
        std::ranges::find(forms, lower_case(written), [](const auto& one) { return one.first; });
    if (form != forms.end()) {
        unit.colour_op = form->second;
    } else {
        values.warn_of_not_drawing();
        has_undrawn_word = true;
    }
}

void TextureUnitReader::read_dissolve_key(const MaterialValues& values) {
    dissolve_word_ = values.name();
    std::vector<Key<float>> keys(unit.threshold.keys().begin(), unit.threshold.keys().end());
    if (keys.size() == language::most_shader_keys) {
        context_.report.warn(
            code::past_limit, values.name().place,
            concat("this key is past the limit of ", keys.size(), ", and is skipped"));
    } else if (Curve<float> one;
               values.take_all(one, {.lowest = 0, .highest = 1, .key_times = {0, 1}})) {
        keys.push_back(one.keys().front());
        unit.threshold = Curve<float>(keys);
    }
}

void TextureUnitReader::finish(const Aliases& aliases) {
    using enum TextureUse;
    if (const auto aliased = aliases.find(alias); aliased != aliases.end()) {
        frames_ = {{aliased->second.str(), aliased->second.place}};
    }
    const TextureUse use = unit.use;
    unit.is_flipbook =
        is_flipbook_.value_or(use == colour || use == motion_vectors || use == normal_map ||
                              use == six_way_positive || use == six_way_negative);
    const auto warn_unless = [&](bool is_used, const std::optional<Word>& word,
                                 std::string_view needed) {
        if (word && !is_used) {
            context_.report.warn(
                code::ignored, word->place,
                concat(quote(word->text), " is ignored: it needs 'use_as ", needed));
        }
    };
    warn_unless(use == dissolve, dissolve_word_, "dissolve'");
    warn_unless(use == flow || use == motion_vectors || use == haze, strength_word_,
                "flow', 'motion_vectors' or 'haze'");
}

void TextureUnitReader::make_main(Material& material) {
    for (const auto& [name, place] : frames_) {
        material.frames.push_back(
            load_texture(context_, name, place, "a plain soft sprite stands in", format_));
    }
    material.animation_duration = animation_duration_;
    material.address_u = unit.address_u;
    material.address_v = unit.address_v;
    material.filtered = unit.filtered;
    material.colour_op = unit.colour_op;
    material.transform = unit.transform;
}

TextureUnit TextureUnitReader::make_unit() {
    if (frames_.size() > 1) {
        context_.report.warn(
            code::not_drawn, frames_.front().second,
            "only the main texture is animated, so this unit shows its first frame");
    }
    if (has_texture()) {
        unit.texture = load_texture(context_, frames_.front().first, frames_.front().second,
                                    "the material is drawn without it", format_);
    }
    return unit;
}

} // namespace mote::detail::script
