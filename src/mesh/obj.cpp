#include <mote/mesh/obj.hpp>

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "mesh/polygon.hpp"
#include "script/source.hpp"

// A private copy, so that it cannot clash with a host's.
#define TINYOBJLOADER_IMPLEMENTATION
#define tinyobj mote_tinyobj
#include <tiny_obj_loader.h>

#include <charconv>

namespace mote {

namespace {

using detail::concat;
using detail::quote;

struct Face {
    std::size_t corners;
    std::size_t line;
};

/// tinyobjloader reads a non-number as 0 and follows any index, so it gets only lines that are
/// checked here. It gets no normals, since a mesh has no use for them.
class Screen {
public:
    /// Empty if all is well.
    std::string run(std::string_view text) {
        text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        if (text.find('\0') != std::string_view::npos) {
            return "it is not OBJ text: it has a zero byte";
        }
        for (std::size_t number = 1; !text.empty(); ++number) {
            std::string line;
            for (bool goes_on = true; goes_on && !text.empty();) {
                const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
                line += text.substr(0, std::min(end, text.substr(0, end).find('#')));
                text.remove_prefix(
                    std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
                goes_on = line.ends_with('\\');
                line.resize(line.size() - (goes_on ? 1 : 0));
                line.push_back(' ');
                number += goes_on ? 1 : 0;
            }
            if (const std::string problem = check(line, number); !problem.empty()) {
                return concat("line ", number, ": ", problem);
            }
        }
        return faces.empty() ? "it has no faces ('f' lines) with three corners or more" : "";
    }

    std::string sound_lines;
    /// tinyobjloader counts a face's corners in one byte, so they are counted here.
    std::vector<Face> faces;

private:
    std::string check(const std::string& line, std::size_t number) {
        const std::vector<std::string_view> words = detail::words_in(line, " \t");
        const std::string_view kind = words.empty() ? "" : words.front();
        if (kind == "v" || kind == "vt") {
            ++counts_[kind == "v" ? 0 : 1];
            sound_lines += concat(line, "\n");
            return check_numbers(words, kind == "v" ? 3 : 1);
        }
        return kind == "f" ? check_face(std::span(words).subspan(1), number) : "";
    }

    static std::string check_numbers(std::span<const std::string_view> words, std::size_t fewest) {
        for (const std::string_view word : words.subspan(1)) {
            if (!detail::plain_number(word)) {
                return concat(quote(word), " is not a number within ±10000000000");
            }
        }
        return words.size() > fewest ? ""
                                     : concat(quote(words.front()), " needs ", fewest, " numbers");
    }

    std::string check_face(std::span<const std::string_view> corners, std::size_t line) {
        std::string face = "f";
        for (const std::string_view corner : corners) {
            if (std::string problem = check_corner(corner, face); !problem.empty()) {
                return problem;
            }
        }
        // Exporters write a stray point or edge as a face. It has no area to draw or emit from.
        if (corners.size() >= 3) {
            sound_lines += concat(face, "\n");
            faces.push_back({corners.size(), line});
        }
        return {};
    }

    /// A corner is position/texture/normal, and only its position must be given. Those of the first
    /// two that it has are added to `face`.
    std::string check_corner(std::string_view corner, std::string& face) const {
        constexpr std::array<std::string_view, 2> lists{"vertices", "texture coordinates"};
        std::string_view rest = corner;
        for (std::size_t list = 0; !rest.empty(); ++list) {
            const std::string_view field = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(field.size() + 1, rest.size()));
            std::int32_t index = 0;
            const auto [end, error] =
                std::from_chars(field.data(), field.data() + field.size(), index);
            const bool is_index = error == std::errc() && end == field.data() + field.size();
            if (list > lists.size() || (!is_index && (list == 0 || !field.empty()))) {
                return concat(quote(corner), " is not a corner such as 1, 1/2, 1//3 or 1/2/3");
            }
            if (!is_index || list == lists.size()) {
                continue;
            }
            if (index == 0 || std::abs(std::int64_t{index}) > counts_[list]) {
                return concat("index ", index, " is out of range: there are ", counts_[list], " ",
                              lists[list], " so far");
            }
            face += concat(list == 0 ? " " : "/", index);
        }
        return {};
    }

    /// Of positions and of texture coordinates.
    std::array<std::int64_t, 2> counts_{};
};

} // namespace

Result<Mesh> decode_obj(std::string_view bytes) {
    Screen screen;
    const std::optional<std::endian> utf16 = detail::script::utf16_order(bytes);
    if (std::string problem =
            utf16 ? screen.run(detail::from_utf16(bytes, *utf16)) : screen.run(bytes);
        !problem.empty()) {
        return Failure{std::move(problem)};
    }
    tinyobj::ObjReader reader;
    tinyobj::ObjReaderConfig config;
    config.triangulate = false; // it cuts concave faces wrongly
    if (!reader.ParseFromString(screen.sound_lines, "", config)) {
        return Failure{reader.Error()};
    }
    const tinyobj::attrib_t& lists = reader.GetAttrib();
    std::vector<Vec3> corners;
    std::vector<Vec2> uvs;
    std::vector<Vec3> outline;
    detail::Triangulator triangulator;
    // It was given no groups, so all the faces are in one shape.
    std::span<const tinyobj::index_t> rest = reader.GetShapes().front().mesh.indices;
    for (const Face face : screen.faces) {
        outline.clear();
        for (const tinyobj::index_t& index : rest.first(face.corners)) {
            const float* position =
                &lists.vertices[3 * static_cast<std::size_t>(index.vertex_index)];
            outline.push_back({position[0], position[1], position[2]});
        }
        const std::vector<std::size_t> triangles = triangulator.triangles_of(outline);
        if (triangles.empty()) {
            return Failure{concat("line ", face.line, ": this concave face of ", face.corners,
                                  " corners would take too long to split into triangles; export "
                                  "the model with its faces triangulated")};
        }
        for (const std::size_t corner : triangles) {
            corners.push_back(outline[corner]);
            uvs.push_back({0.5F, 0.5F});
            if (const int index = rest[corner].texcoord_index; index >= 0) {
                const float* uv = &lists.texcoords[2 * static_cast<std::size_t>(index)];
                uvs.back() = {uv[0], 1 - uv[1]};
            }
        }
        rest = rest.subspan(face.corners);
    }
    return Mesh(std::move(corners), lists.texcoords.empty() ? std::vector<Vec2>() : std::move(uvs));
}

} // namespace mote
