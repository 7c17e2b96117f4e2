// The materials and files that a script could name.
#pragma once

#include "tool/view/workbench.hpp"

namespace mote::tool {

enum class FileKind : std::uint8_t { picture, mesh, vector_field, picture_or_mesh };

/// The kind of file that an attribute with such a value names, if it names one.
std::optional<FileKind> file_kind_of(const Value& value);

/// In the script's folder and the media folders, as a script names them, sorted.
std::vector<std::string> list_files(const Workbench& bench, FileKind kind);
/// Those of the script, and then those of the material files in the same folders.
std::vector<std::string> list_materials(const Workbench& bench);

/// Loads materials and pictures as the script would get them.
class MaterialLoader {
public:
    explicit MaterialLoader(const Workbench& bench) : bench_(bench), library_(bench.options()) {}

    Material material(const std::string& name);
    /// A material that shows the picture as it is.
    Material picture(const std::string& file);

private:
    Material load(const std::string& name, const std::string& definitions);

    const Workbench& bench_;
    Library library_;
};

} // namespace mote::tool
