#include "script/assets.hpp"

#include "script/fga.hpp"
#include "script/material_reader.hpp"

#include <mote/runtime/scene.hpp>

namespace mote::detail::script {

namespace {

void fetch_row(Context& context, ImageRow& row, Place place) {
    const Texture texture = load_texture(context, row.name, place, "the colours are left alone");
    if (!texture.path.empty() && !context.options.decode_image) {
        context.report.warn(
            code::cannot_load, place,
            concat("cannot load ", quote(row.name),
                   ": LoadOptions has no decode_image; the colours are left alone"));
    }
    if (!texture.image || !context.expand(texture.image->width / 16, place, "colour images")) {
        return;
    }
    for (std::size_t x = 0; x < texture.image->width; ++x) {
        row.pixels.push_back(
            assemble<Rgba>([&](auto i) { return to_float(texture.image->rgba[4 * x + i]) / 255; }));
    }
}

template <class T>
Result<Asset> asset_of(Result<T> loaded) {
    return loaded ? Result<Asset>(Asset{std::move(*loaded)}) : Failure{loaded.reason()};
}

Result<Mesh> load_mesh(Context& context, const std::string& path) {
    if (!context.options.decode_mesh) {
        return Failure{"LoadOptions has no decode_mesh"};
    }
    const Result<std::string> bytes = context.media.read(path, context.options.limits.model_bytes);
    return bytes ? context.options.decode_mesh(*bytes) : Failure{bytes.reason()};
}

Result<Asset> load(Context& context, const std::string& path, const Mesh& /*kind*/) {
    return asset_of(load_mesh(context, path));
}

Result<Asset> load(Context& context, const std::string& path, const Grid<Vec3>& /*kind*/) {
    const Result<std::string> bytes = context.media.read(path, context.options.limits.model_bytes);
    const Result<FgaFile> file = bytes ? read_fga(*bytes) : Failure{bytes.reason()};
    return file ? Result<Asset>(Asset{file->grid, file->warning}) : Failure{file.reason()};
}

Result<Asset> load(Context& context, const std::string& path, const Grid<float>& /*kind*/) {
    if (lower_case(path).ends_with(".obj")) {
        const Result<Mesh> mesh = load_mesh(context, path);
        return mesh ? asset_of(distance_grid(*mesh)) : Failure{mesh.reason()};
    }
    if (!context.options.decode_image) {
        return Failure{"LoadOptions has no decode_image"};
    }
    const auto& image = context.media.image(path);
    if (!image) {
        return Failure{image.reason()};
    }
    const auto& [width, height, rgba, premultiplied] = **image;
    std::vector<float> heights(width * height);
    for (std::size_t index = 0; index < heights.size(); ++index) {
        heights[index] = to_float(rgba[4 * index]) / 255;
    }
    return Asset{Grid<float>({static_cast<int>(width), 1, static_cast<int>(height)}, {0, 0, 0},
                             {1, 0, 1}, std::move(heights))};
}

template <class T>
bool fetch(Context& context, T& asset, Place place) {
    const std::string name = asset.name;
    const Result<std::string> path = context.media.find_file(name, place.source->path());
    const Result<Asset> found =
        !path ? Failure{path.reason()} : context.media.asset(*path, Value(asset).index(), [&] {
            return load(context, *path, asset);
        });
    if (!found) {
        context.report.error(code::cannot_load, place,
                             concat("cannot load ", quote(name), ": ", found.reason()));
        return false;
    }
    if (!found->warning.empty()) {
        context.report.warn(code::ignored, place, concat("in ", quote(name), ", ", found->warning));
    }
    asset = *std::get_if<T>(&found->value);
    asset.name = name;
    return true;
}

} // namespace

bool fetch_asset(Context& context, Value& value, Place place) {
    return std::visit(
        [&]<class T>(T& held) {
            if constexpr (std::is_same_v<T, ImageRow>) {
                fetch_row(context, held, place);
            } else if constexpr (requires { held.name; }) {
                return fetch(context, held, place);
            }
            return true;
        },
        value);
}

} // namespace mote::detail::script
