#include "tool/particle_files.hpp"

#include "core/text.hpp"
#include "tool/output_file.hpp"

#include <fmt/core.h>

#include <numeric>

namespace mote::tool {

namespace {

/// A cell that is text to a CSV reader, a terminal and a spreadsheet, which would run a formula.
std::string csv_text(const std::string& name) {
    std::string text = detail::printable(name);
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos &&
        std::string_view("=+-@").find(text[first]) != std::string_view::npos) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;\"") == std::string::npos) {
        return text;
    }
    std::string quoted(1, '"');
    for (const char byte : text) {
        quoted.append(byte == '"' ? 2 : 1, byte);
    }
    return quoted + '"';
}

/// One number of an attribute.
struct AttributeColumn {
    std::string heading;
    /// Among the `attribute_names`.
    std::size_t attribute;
    std::size_t component;
    bool is_of_vector;
};

std::vector<AttributeColumn> attribute_columns(const Effect& effect) {
    const std::vector<std::string> names = attribute_names(effect);
    std::vector<AttributeColumn> columns;
    for (std::size_t system = 0; system < effect.system_count(); ++system) {
        for (const auto& [name, initial] : effect.system(system).attributes) {
            for (std::size_t component = 0; component < initial.size(); ++component) {
                std::string heading =
                    initial.size() == 1 ? name : fmt::format("{}.{}", name, "xyzw"[component]);
                if (std::ranges::count(columns, heading, &AttributeColumn::heading) == 0) {
                    columns.push_back(
                        {std::move(heading),
                         static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()),
                         component, initial.size() > 1});
                }
            }
        }
    }
    return columns;
}

/// `row_of(instance, particle, value_of)` can call `value_of(index)` for each of `attributes`.
void write_rows(const std::string& path, const Playback& playback, std::string_view header,
                std::span<const std::string> attributes, const auto& row_of) {
    OutputFile file(path);
    file.write(header);
    for (std::size_t instance = 0; instance < playback.instances().size(); ++instance) {
        const std::vector<ParticleState> particles =
            playback.world().particles(playback.instances()[instance]);
        std::vector<std::vector<Floats>> values;
        for (const std::string& name : attributes) {
            values.push_back(playback.world().attribute(playback.instances()[instance], name));
        }
        std::vector<std::size_t> order(particles.size());
        std::iota(order.begin(), order.end(), 0);
        if (playback.effect().system_count() > 1) {
            std::ranges::sort(order, {}, [&](std::size_t index) {
                const ParticleState& p = particles[index];
                return std::tie(playback.effect().system(p.system).name, p.id, p.system);
            });
        }
        for (const std::size_t index : order) {
            file.write(row_of(instance, particles[index],
                              [&](std::size_t attribute) { return values[attribute][index]; }));
        }
    }
    file.commit();
}

} // namespace

std::vector<std::string> attribute_names(const Effect& effect) {
    std::vector<std::string> names;
    for (std::size_t system = 0; system < effect.system_count(); ++system) {
        for (const NamedAttribute& attribute : effect.system(system).attributes) {
            if (std::ranges::count(names, attribute.name) == 0) {
                names.push_back(attribute.name);
            }
        }
    }
    return names;
}

void write_csv(const std::string& path, const Playback& playback) {
    std::vector<std::string> names(playback.effect().system_count());
    for (std::size_t system = 0; system < names.size(); ++system) {
        names[system] = csv_text(playback.effect().system(system).name);
    }
    const std::vector<AttributeColumn> columns = attribute_columns(playback.effect());
    const std::string fixed =
        "system,instance,id,x,y,z,vx,vy,vz,r,g,b,a,width,height,rotation,age,life";
    std::string header = fixed;
    for (const AttributeColumn& column : columns) {
        const bool is_taken = std::ranges::count(detail::words_in(fixed, ","), column.heading) != 0;
        header += (is_taken ? ",attribute." : ",") + column.heading;
    }
    write_rows(path, playback, header + "\n", attribute_names(playback.effect()),
               [&](std::size_t instance, const ParticleState& p, const auto& value_of) {
                   std::string rest;
                   for (const AttributeColumn& column : columns) {
                       const Floats value = value_of(column.attribute);
                       const bool has_it = column.component < value.size() &&
                                           column.is_of_vector == (value.size() > 1);
                       rest += has_it ? fmt::format(",{}", value[column.component]) : ",";
                   }
                   return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}{}\n",
                                      names[p.system], instance, p.id, p.position.x, p.position.y,
                                      p.position.z, p.velocity.x, p.velocity.y, p.velocity.z,
                                      p.colour.r, p.colour.g, p.colour.b, p.colour.a, p.size.x,
                                      p.size.y, p.rotation, p.age, p.lifespan, rest);
               });
}

void write_ply(const std::string& path, const Playback& playback) {
    std::string header = fmt::format("ply\nformat ascii 1.0\nelement vertex {}\n",
                                     playback.world().stats().particles.live);
    for (const char* property :
         {"float x", "float y", "float z", "uchar red", "uchar green", "uchar blue", "uchar alpha",
          "float vx", "float vy", "float vz", "float width", "float height", "float rotation",
          "float age", "float life", "uint instance", "uint id", "uint system"}) {
        header += fmt::format("property {}\n", property);
    }
    write_rows(path, playback, header + "end_header\n", {},
               [](std::size_t instance, const ParticleState& p, const auto& /*value_of*/) {
                   const Rgba bytes = clamp(p.colour, 0.0F, 1.0F) * 255.0F;
                   return fmt::format(
                       "{} {} {} {:.0f} {:.0f} {:.0f} {:.0f} {} {} {} {} {} {} {} {} {} {} {}\n",
                       p.position.x, p.position.y, p.position.z, bytes.r, bytes.g, bytes.b, bytes.a,
                       p.velocity.x, p.velocity.y, p.velocity.z, p.size.x, p.size.y, p.rotation,
                       p.age, p.lifespan, instance, p.id, p.system);
               });
}

} // namespace mote::tool
