#include "tool/view/media_list.hpp"

#include "script/file_kinds.hpp"
#include "script/splicer.hpp"
#include "tool/output_file.hpp"

namespace mote::tool {

namespace {

/// Each file's path, and its path from the folder in which it was found.
std::vector<std::pair<std::string, std::string>> files_near(const Workbench& bench) {
    std::vector<std::string> folders = bench.options().media;
    folders.insert(folders.begin(), std::filesystem::path(bench.path()).parent_path().string());
    std::vector<std::pair<std::string, std::string>> files;
    for (const std::string& folder : folders) {
        for (const std::string& path :
             DiskFiles().list(folder, bench.options().limits.media_entries)) {
            files.emplace_back(path, path.substr(path.find_first_not_of('/', folder.size())));
        }
    }
    return files;
}

bool is_of_kind(const std::string& path, FileKind kind) {
    constexpr std::array pictures{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds"};
    const std::string extension = extension_of(path);
    const bool takes_either = kind == FileKind::picture_or_mesh;
    return extension == ".obj"   ? kind == FileKind::mesh || takes_either
           : extension == ".fga" ? kind == FileKind::vector_field
                                 : (kind == FileKind::picture || takes_either) &&
                                       std::ranges::count(pictures, extension) != 0;
}

} // namespace

std::optional<FileKind> file_kind_of(const Value& value) {
    return std::holds_alternative<ImageRow>(value)      ? std::optional(FileKind::picture)
           : std::holds_alternative<Mesh>(value)        ? std::optional(FileKind::mesh)
           : std::holds_alternative<Grid<Vec3>>(value)  ? std::optional(FileKind::vector_field)
           : std::holds_alternative<Grid<float>>(value) ? std::optional(FileKind::picture_or_mesh)
                                                        : std::nullopt;
}

std::vector<std::string> list_files(const Workbench& bench, FileKind kind) {
    std::map<std::string, std::set<std::string>> by_name;
    for (const auto& [path, relative] : files_near(bench)) {
        if (is_of_kind(path, kind)) {
            by_name[relative.substr(relative.rfind('/') + 1)].insert(relative);
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, paths] : by_name) {
        for (const std::string& path : paths) {
            names.push_back(paths.size() == 1 ? name : path);
        }
    }
    return names;
}

std::vector<std::string> list_materials(const Workbench& bench) {
    const Limits& limits = bench.options().limits;
    std::vector<std::string> names;
    std::set<std::string> seen;
    const auto add_those_in = [&](const std::string& bytes) {
        const detail::script::Document document("", bytes, limits.depth, 1);
        for (const auto& [key, node] : document.definitions) {
            if (key.first == "material" && !header_of(*node, true).is_abstract &&
                seen.insert(key.second).second) {
                names.push_back(key.second);
            }
        }
    };
    add_those_in(bench.text());
    for (const auto& [path, relative] : files_near(bench)) {
        if (detail::script::is_material_file(path)) {
            add_those_in(*DiskFiles().read(path, limits.file_bytes));
        }
    }
    return names;
}

Material MaterialLoader::load(const std::string& name, const std::string& definitions) {
    library_.clear();
    library_.load_text(detail::concat("particle_system \"mote preview\" { material ",
                                      detail::script::as_word(name), " }\n", definitions),
                       bench_.path());
    return library_.effect("mote preview").description().material;
}

Material MaterialLoader::material(const std::string& name) {
    return name.empty() ? Material() : load(name, bench_.text());
}

Material MaterialLoader::picture(const std::string& file) {
    return load("Picture",
                detail::concat("material Picture { technique { pass { scene_blend alpha_blend\n"
                               "depth_write off; texture_unit { texture ",
                               detail::script::as_word(file), " } } } }"));
}

} // namespace mote::tool
