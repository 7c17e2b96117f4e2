// Writes an effect's shaders, for hosts that have a renderer of their own.
#include "runtime/compile/compiled_effect.hpp"
#include "runtime/shaders/dialects.hpp"
#include "script/disk_paths.hpp"
#include "tool/console.hpp"
#include "tool/device.hpp"
#include "tool/loading.hpp"
#include "tool/output_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace mote::tool {

namespace {

class ShaderFiles {
public:
    explicit ShaderFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void add(const detail::CompiledSystem& system, std::span<const ComputeFile> all_compute) {
        // A system that is a member several times has the same shaders each time.
        if (!added_.insert(&system.description).second) {
            return;
        }
        const Description& description = system.description;
        const std::string stem = stem_for(description.name);
        if (description.renderer != Look::none && !description.emitters.empty()) {
            add(description, stem, system.material, system.batch_kind(), system.shaders.get());
        }
        if (system.layout.trail != 0) {
            add(description, stem + ".trail", system.trail_material, Batch::Kind::strip,
                system.trail_shaders.get());
        }
        for (const ComputeFile& shader : all_compute) {
            if (shader.system == system.index) {
                const std::string path =
                    detail::text_of(folder_ / (stem + "." + shader.job + ".comp"));
                files.push_back({path, shader.source});
                compute.push_back(
                    {{"system", description.name}, {"job", shader.job}, {"path", path}});
            }
        }
    }

    /// No system's stem has a dot, so none has these names.
    void add_merged() {
        for (const Batch::Kind kind : {Batch::Kind::sprites, Batch::Kind::strip}) {
            merged.push_back(add_pair(detail::concat("merged.", name_of(kind)), kind,
                                      detail::merged_vulkan_source(kind)));
        }
    }

    std::vector<FileContents> files;
    Json summary = Json::array();
    Json merged = Json::array();
    Json compute = Json::array();

private:
    static std::string_view name_of(Batch::Kind kind) {
        constexpr std::array names{"sprites", "meshes", "strip"};
        return names[static_cast<std::size_t>(kind)];
    }

    Json add_pair(const std::string& stem, Batch::Kind kind, const ShaderSource& source) {
        const std::string path = detail::text_of(folder_ / stem);
        files.insert(files.end(),
                     {{path + ".vert", source.vertex}, {path + ".frag", source.fragment}});
        return {{"kind", name_of(kind)}, {"vertex", path + ".vert"}, {"fragment", path + ".frag"}};
    }

    /// It is safe on any file system, and no other system has it in any case.
    std::string stem_for(std::string name) {
        std::ranges::replace_if(
            name,
            [](unsigned char byte) {
                return byte >= 128 || (std::isalnum(byte) == 0 && byte != '-');
            },
            '_');
        name.resize(std::min<std::size_t>(name.size(), 100));
        std::string stem = name;
        for (int number = 2; !stems_.insert(detail::lower_case(stem)).second; ++number) {
            stem = fmt::format("{}-{}", name, number);
        }
        return stem;
    }

    void add(const Description& system, const std::string& stem, const Material& material,
             Batch::Kind kind, const detail::ShaderPlan* plan) {

        Json textures = Json::array();
        if (!material.frames.empty()) {
            textures.push_back(
                {{"binding", detail::picture_slot}, {"path", material.frames.front().path}});
        }
        for (std::size_t index = 0; index < material.units.size(); ++index) {
            if (const Texture& texture = material.units[index].texture; texture.image) {
                textures.push_back(
                    {{"binding", detail::first_unit_slot + index}, {"path", texture.path}});
            }
        }
        Json& entry =
            summary.emplace_back(Json{{"system", system.name}, {"material", material.name}});
        entry.update(add_pair(stem, kind, detail::vulkan_source(plan, system, material, kind)));
        entry["textures"] = textures;
    }

    std::filesystem::path folder_;
    std::set<const Description*> added_;
    std::set<std::string> stems_;
};

} // namespace

int shader(const Options& options) {
    const Effect effect = load_effect(options);
    ShaderFiles shaders(detail::path_of(options.out));
    const std::vector<ComputeFile> compute = compute_files(effect, options);
    for (const detail::CompiledSystem& system : detail::Access::compiled(effect)->systems) {
        shaders.add(system, compute);
    }
    if (shaders.files.empty()) {
        throw Stop(detail::concat("the system ", detail::quote(effect.description().name),
                                  " draws nothing, so it has no shaders"));
    }
    if (options.writes_merged_shaders) {
        shaders.add_merged();
    }
    if (std::error_code error;
        !std::filesystem::create_directories(detail::path_of(options.out), error) && error) {
        throw Stop(fmt::format("cannot make the folder '{}': {}", options.out, error.message()));
    }
    write_files(shaders.files);
    if (options.json) {
        say_json({{"system", effect.description().name},
                  {"shaders", shaders.summary},
                  {"merged", shaders.merged},
                  {"compute", shaders.compute}});
    } else {
        for (const FileContents& file : shaders.files) {
            say(detail::printable("wrote " + file.path));
        }
    }
    return exit_worked;
}

} // namespace mote::tool
