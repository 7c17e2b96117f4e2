#include <mote/mesh/obj.hpp>

#include "core/text.hpp"
#include "mesh/polygon.hpp"

#include <tiny_obj_loader.h>

#include <charconv>

namespace mote {

namespace {

using detail::concat;
using detail::quote;

/// tinyobjloader reads a non-number as 0 and follows any index, so it gets only lines that are
/// sound.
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
            if (const std::string problem = check(line); !problem.empty()) {
                return concat("line ", number, ": ", problem);
            }
        }
        return has_faces_ ? "" : "it has no faces ('f' lines)";
    }

    std::string sound_lines;

private:
    std::string check(const std::string& line) {
        const std::vector<std::string_view> words = detail::words_in(line, " \t");
        const std::string_view kind = words.empty() ? "" : words.front();
        std::string problem;
        if (kind == "v" || kind == "vt" || kind == "vn") {
            problem = check_numbers(words, kind == "vt" ? 1 : 3);
            ++counts_[kind == "v" ? 0 : kind == "vt" ? 1 : 2];
        } else if (kind == "f") {
            problem = check_face(words);
            has_faces_ = true;
        } else {
            return {};
        }
        sound_lines += concat(line, "\n");
        return problem;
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

    [[nodiscard]] std::string check_face(std::span<const std::string_view> words) const {
        constexpr std::array<std::string_view, 3> lists{"vertices", "texture coordinates",
                                                        "normals"};
        constexpr std::size_t most_corners = 255;
        if (words.size() < 4 || words.size() > most_corners + 1) {
            return concat("a face has from 3 to ", most_corners, " corners, not ",
                          words.size() - 1);
        }
        for (const std::string_view corner : words.subspan(1)) {
            std::string_view rest = corner;
            for (std::size_t list = 0; !rest.empty(); ++list) {
                const std::string_view field = rest.substr(0, rest.find('/'));
                rest.remove_prefix(std::min(field.size() + 1, rest.size()));
                std::int32_t index = 0;
                const auto [end, error] =
                    std::from_chars(field.data(), field.data() + field.size(), index);
                if (field.empty() && list == 1 && !rest.empty()) {
                    continue;
                }
                if (list == lists.size() || error != std::errc() ||
                    end != field.data() + field.size() || corner.ends_with('/')) {
                    return concat(quote(corner), " is not a corner such as 1, 1/2, 1//3 or 1/2/3");
                }
                if (index == 0 || std::abs(std::int64_t{index}) > counts_[list]) {
                    return concat("index ", index, " is out of range: there are ", counts_[list],
                                  " ", lists[list], " so far");
                }
            }
        }
        return {};
    }

    std::array<std::int64_t, 3> counts_{};
    bool has_faces_ = false;
};

} // namespace

Result<Mesh> decode_obj(std::string_view bytes) {
    Screen screen;
    if (std::string problem = screen.run(bytes); !problem.empty()) {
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
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        std::span<const tinyobj::index_t> rest = shape.mesh.indices;
        for (const std::size_t size : shape.mesh.num_face_vertices) {
            outline.clear();
            for (const tinyobj::index_t& index : rest.first(size)) {
                const float* position =
                    &lists.vertices[3 * static_cast<std::size_t>(index.vertex_index)];
                outline.push_back({position[0], position[1], position[2]});
            }
            for (const std::size_t corner : detail::triangles_of(outline)) {
                corners.push_back(outline[corner]);
                uvs.push_back({0.5F, 0.5F});
                if (const int index = rest[corner].texcoord_index; index >= 0) {
                    const float* uv = &lists.texcoords[2 * static_cast<std::size_t>(index)];
                    uvs.back() = {uv[0], 1 - uv[1]};
                }
            }
            rest = rest.subspan(size);
        }
    }
    return Mesh(std::move(corners), lists.texcoords.empty() ? std::vector<Vec2>() : std::move(uvs));
}

} // namespace mote
