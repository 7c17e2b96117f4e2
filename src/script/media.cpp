#include "script/media.hpp"

#include "script/file_kinds.hpp"

#include <algorithm>

namespace mote::detail::script {

namespace {

#if defined(_WIN32)
constexpr std::string_view folder_separators = "/\\";
#else
constexpr std::string_view folder_separators = "/";
#endif

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.find_last_of(folder_separators);
    if (slash == std::string_view::npos) {
        return {};
    }
    // A root, such as "/" or "C:/", keeps its slash.
    const bool is_root = slash == 0 || (slash == 2 && path[1] == ':');
    return path.substr(0, slash + (is_root ? 1 : 0));
}

std::string_view last_part(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// Greater for a path that shares more folders with the referrer, and then for a shallower one.
std::pair<std::ptrdiff_t, std::ptrdiff_t> nearness(std::string_view path,
                                                   std::string_view referrer) {
    return {std::count(path.begin(), std::ranges::mismatch(path, referrer).in1, '/'),
            -std::ranges::count(path, '/')};
}

} // namespace

std::string normal_path(std::string_view path) {
    std::vector<std::string_view> parts;
    for (std::size_t first = 0; first < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", first), path.size());
        const std::string_view part = path.substr(first, end - first);
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
        first = end + 1;
    }
    std::string normal = path.starts_with('/') ? "/" : "";
    for (std::size_t index = 0; index < parts.size(); ++index) {
        normal.append(index == 0 ? "" : "/").append(parts[index]);
    }
    return normal;
}

void Media::begin_script(const std::string& path) {
    roots_ = {std::string(folder_of(path))};
    roots_.insert(roots_.end(), options_.media.begin(), options_.media.end());
}

Result<std::string> Media::read(const std::string& path, std::size_t most_bytes) {
    stamps_.try_emplace(path, files().stamp(path));
    return files().read(path, most_bytes);
}

bool Media::has_changed() {
    const auto has_other_files = [&](const auto& entry) {
        std::vector<std::string> before;
        for (const auto& [name, file] : entry.second.files) {
            before.push_back(file);
        }
        std::vector<std::string> now = files().list(entry.first, options_.limits.media_entries);
        std::ranges::sort(before);
        std::ranges::sort(now);
        return before != now;
    };
    return std::ranges::any_of(
               stamps_,
               [&](const auto& entry) { return files().stamp(entry.first) != entry.second; }) ||
           (!misses_.empty() && std::ranges::any_of(folders_, has_other_files));
}

void Media::take_unchanged(Media& earlier) {
    const auto is_unchanged = [&](const std::string& path) {
        const auto noted = earlier.stamps_.find(path);
        const bool is_so = noted != earlier.stamps_.end() && files().stamp(path) == noted->second;
        if (is_so) {
            stamps_.insert(*noted);
        }
        return is_so;
    };
    std::ranges::copy_if(earlier.images_, std::inserter(images_, images_.end()),
                         [&](const auto& entry) { return is_unchanged(entry.first.first); });
    std::ranges::copy_if(earlier.assets_, std::inserter(assets_, assets_.end()),
                         [&](const auto& entry) { return is_unchanged(entry.first.first); });
}

std::string Media::folded(std::string_view name) const {
    // An old archive may name its files in Latin-1.
    const std::string valid = valid_utf8(name);
    return lower_case(options_.fold_name ? options_.fold_name(valid) : valid);
}

void Media::note(Miss miss) {
    constexpr std::size_t most_misses = 512;
    if (misses_.size() < most_misses) {
        misses_.insert(std::move(miss));
    }
}

Media::Folder& Media::folder(const std::string& path) {
    const auto [entry, is_new] = folders_.try_emplace(path);
    if (is_new) {
        for (std::string& file : files().list(path, options_.limits.media_entries)) {
            entry->second.files.emplace(folded(last_part(file)), std::move(file));
        }
    }
    return entry->second;
}

const std::multimap<std::string, const Node*>& Media::definitions_in(const std::string& path,
                                                                     const std::string& kind) {
    Folder& listed = folder(path);
    const auto [entry, is_new] = listed.definitions.try_emplace(kind);
    if (!is_new) {
        return entry->second;
    }
    const bool are_materials = kind == "material";
    for (const auto& [name, file] : listed.files) {
        if (!(are_materials ? is_material_file(name) : is_script_file(name)) ||
            name.starts_with("._")) {
            continue;
        }
        const auto& read = document(file);
        if (!read) {
            listed.trouble = are_materials
                                 ? concat("; ", quote(file), " cannot be read: ", read.reason())
                                 : listed.trouble;
            continue;
        }
        for (const auto& [key, node] : (*read)->definitions) {
            if (key.first == kind) {
                entry->second.emplace(key.second, node);
            }
        }
    }
    return entry->second;
}

Result<std::string> Media::find_file(std::string_view name, const std::string& referrer) {
    const std::string wanted = normal_path(name);
    const std::string from = normal_path(referrer);
    const bool is_rooted = wanted.starts_with('/');
    const bool climbs = is_rooted || wanted.starts_with("..");
    const std::string beside =
        folded(is_rooted ? wanted : normal_path(concat(from, "/../", wanted)));

    const std::string* best = nullptr;
    std::tuple<bool, bool, bool, std::pair<std::ptrdiff_t, std::ptrdiff_t>> best_score;
    for (const std::string& root : roots_) {
        const auto [first, last] = folder(root).files.equal_range(folded(last_part(wanted)));
        for (auto entry = first; entry != last; ++entry) {
            const std::string path = normal_path(entry->second);
            const std::string lower = folded(path);
            const decltype(best_score) score{last_part(path) == last_part(wanted), lower == beside,
                                             lower.ends_with(folded(wanted)), nearness(path, from)};
            if ((!climbs || lower == beside) && (best == nullptr || score > best_score)) {
                best = &entry->second;
                best_score = score;
            }
        }
    }
    if (best != nullptr) {
        return *best;
    }
    note({"file", wanted, referrer});
    const bool needs_folding = !options_.fold_name && std::ranges::any_of(name, continues_utf8);
    return Failure{concat(
        climbs ? "it is not within the script's folder or the media folders"
               : "it is in neither the script's folder nor the media folders",
        needs_folding ? " (LoadOptions has no fold_name, so accents must match exactly)" : "")};
}

const Node* Media::find_definition(const std::string& kind, const std::string& name,
                                   const std::string& referrer) {
    const std::string from = normal_path(referrer);
    const auto score = [&](const Node* node) {
        return nearness(normal_path(node->document->source.path()), from);
    };
    const Node* best = nullptr;
    for (const std::string& root : roots_) {
        const auto [first, last] = definitions_in(root, kind).equal_range(name);
        for (auto entry = first; entry != last; ++entry) {
            best = best == nullptr || score(entry->second) > score(best) ? entry->second : best;
        }
    }
    if (best == nullptr) {
        note({kind, name, referrer});
    }
    return best;
}

std::string Media::hint_for_material(const std::string& name) {
    constexpr std::size_t most_compared = 2000;
    std::vector<std::string_view> names;
    std::string trouble;
    for (const std::string& root : roots_) {
        const auto& materials = definitions_in(root, "material");
        trouble = folder(root).trouble.empty() ? trouble : folder(root).trouble;
        for (auto entry = materials.begin();
             entry != materials.end() && names.size() < most_compared; ++entry) {
            names.emplace_back(entry->first);
        }
    }
    if (std::string hint = trouble + suggest(name, names); !hint.empty()) {
        return hint;
    }
    return options_.media.empty() ? "; name the folder that has it as a media folder" : "";
}

const Result<std::shared_ptr<const Document>>& Media::document(const std::string& path) {
    if (const auto known = documents_.find(path); known != documents_.end()) {
        return known->second;
    }
    const Limits& limits = options_.limits;
    const Result<std::string> bytes = read(path, limits.file_bytes);
    if (!bytes) {
        return documents_.emplace(path, Failure{bytes.reason()}).first->second;
    }
    return documents_
        .emplace(path,
                 std::make_shared<const Document>(path, *bytes, limits.depth, limits.diagnostics))
        .first->second;
}

const Result<std::shared_ptr<const Image>>& Media::image(const std::string& path,
                                                         TextureFormat format) {
    const std::pair key(path, format);
    if (const auto known = images_.find(key); known != images_.end()) {
        return known->second;
    }
    const std::size_t most_pixels = options_.limits.image_pixels;
    const Result<std::string> bytes = read(path, 6 * most_pixels + 65536);
    Result<Image> decoded =
        bytes ? options_.decode_image(*bytes, most_pixels) : Failure{bytes.reason()};
    if (decoded &&
        (decoded->rgba.empty() || decoded->rgba.size() != 4 * decoded->width * decoded->height)) {
        decoded = Failure{"the decoder's pixels do not match its width and height"};
    }
    if (!decoded) {
        return images_.emplace(key, Failure{decoded.reason()}).first->second;
    }
    return images_
        .emplace(key, std::make_shared<const Image>(format.applied_to(std::move(*decoded))))
        .first->second;
}

} // namespace mote::detail::script
