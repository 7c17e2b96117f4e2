#include "tool/particle_files.hpp"

#include "core/text.hpp"
#include "tool/output_file.hpp"

#include <fmt/core.h>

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

void write_rows(const std::string& path, const Playback& playback, std::string_view header,
                const auto& row_of) {
    OutputFile file(path);
    file.write(header);
    for (std::size_t instance = 0; instance < playback.instances().size(); ++instance) {
        std::vector<ParticleState> particles =
            playback.world().particles(playback.instances()[instance]);
        if (playback.effect().system_count() > 1) {
            std::ranges::sort(particles, {}, [&](const ParticleState& p) {
                return std::tie(playback.effect().system(p.system).name, p.id, p.system);
            });
        }
        for (const ParticleState& particle : particles) {
            file.write(row_of(instance, particle));
        }
    }
    file.commit();
}

} // namespace

void write_csv(const std::string& path, const Playback& playback) {
    std::vector<std::string> names(playback.effect().system_count());
    for (std::size_t system = 0; system < names.size(); ++system) {
        names[system] = csv_text(playback.effect().system(system).name);
    }
    write_rows(path, playback,
               "system,instance,id,x,y,z,vx,vy,vz,r,g,b,a,width,height,rotation,age,life\n",
               [&](std::size_t instance, const ParticleState& p) {
                   return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n",
                                      names[p.system], instance, p.id, p.position.x, p.position.y,
                                      p.position.z, p.velocity.x, p.velocity.y, p.velocity.z,
                                      p.colour.r, p.colour.g, p.colour.b, p.colour.a, p.size.x,
                                      p.size.y, p.rotation, p.age, p.lifespan);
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
    write_rows(path, playback, header + "end_header\n",
               [](std::size_t instance, const ParticleState& p) {
                   const Rgba bytes = clamp(p.colour, 0.0F, 1.0F) * 255.0F;
                   return fmt::format(
                       "{} {} {} {:.0f} {:.0f} {:.0f} {:.0f} {} {} {} {} {} {} {} {} {} {} {}\n",
                       p.position.x, p.position.y, p.position.z, bytes.r, bytes.g, bytes.b, bytes.a,
                       p.velocity.x, p.velocity.y, p.velocity.z, p.size.x, p.size.y, p.rotation,
                       p.age, p.lifespan, instance, p.id, p.system);
               });
}

} // namespace mote::tool
