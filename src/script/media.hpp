// Finds and reads what scripts name. A name is only ever looked up in the listings of the allowed
// folders, never opened as a path, so a script cannot reach outside them.
#pragma once

#include "script/document.hpp"
#include "script/texture_format.hpp"

#include <mote/script/library.hpp>

#include <set>

namespace mote::detail::script {

/// A mesh or a grid, and what to warn of wherever it is named.
struct Asset {
    Value value;
    std::string warning{};
};

/// A file or a definition that was looked for in vain.
struct Miss {
    /// "file", "material" or "particle_system".
    std::string kind;
    std::string name;
    /// The path of the file that names it.
    std::string referrer;

    auto operator<=>(const Miss&) const = default;
};

class Media {
public:
    explicit Media(const LoadOptions& options) : options_(options) {}

    /// Sets whose own folder is searched first.
    void begin_script(const std::string& path);

    /// Notes the file's stamp first, whether or not it can be read.
    Result<std::string> read(const std::string& path, std::size_t most_bytes);
    /// Whether a file that it read has changed, or if something was not found, a folder has other
    /// files.
    [[nodiscard]] bool has_changed();
    /// Takes the pictures and models whose files are as they were, so that effects compare equal.
    void take_unchanged(Media& earlier);

    /// The path of a file, whatever its letter case. Of several, the one nearest to `referrer`.
    Result<std::string> find_file(std::string_view name, const std::string& referrer);
    /// A `material` or a `particle_system`, from the files of that kind; null if none has it. Of
    /// several, the one nearest to `referrer`.
    const Node* find_definition(const std::string& kind, const std::string& name,
                                const std::string& referrer);
    /// What to add to the news that a material is missing.
    std::string hint_for_material(const std::string& name);

    /// Makes the next search list its folders again.
    void forget_listings() { folders_.clear(); }
    /// The first few hundred.
    [[nodiscard]] const std::set<Miss>& misses() const { return misses_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }

    /// Each is read once.
    const Result<std::shared_ptr<const Document>>& document(const std::string& path);
    const Result<std::shared_ptr<const Image>>& image(const std::string& path,
                                                      TextureFormat format = {});

    /// `kind` is the index of its type in `Value`.
    const Result<Asset>& asset(const std::string& path, std::size_t kind, const auto& load) {
        const auto known = assets_.find({path, kind});
        return known != assets_.end()
                   ? known->second
                   : assets_.emplace(std::pair(path, kind), load()).first->second;
    }

private:
    struct Folder {
        /// By their folded last part.
        std::multimap<std::string, std::string> files;
        /// By kind, once the files of that kind have been read, and then by name.
        std::map<std::string, std::multimap<std::string, const Node*>> definitions;
        /// Why some material file could not be read.
        std::string trouble;
    };

    [[nodiscard]] FileSystem& files() {
        return options_.files != nullptr ? *options_.files : disk_;
    }
    /// The form in which file names are compared.
    [[nodiscard]] std::string folded(std::string_view name) const;
    void note(Miss miss);
    Folder& folder(const std::string& path);
    const std::multimap<std::string, const Node*>& definitions_in(const std::string& path,
                                                                  const std::string& kind);

    const LoadOptions& options_;
    DiskFiles disk_;
    std::set<Miss> misses_;
    std::map<std::string, std::uint64_t> stamps_;
    std::vector<std::string> roots_;
    std::map<std::string, Folder> folders_;
    std::map<std::string, Result<std::shared_ptr<const Document>>> documents_;
    std::map<std::pair<std::string, TextureFormat>, Result<std::shared_ptr<const Image>>> images_;
    std::map<std::pair<std::string, std::size_t>, Result<Asset>> assets_;
};

Media& media_of(Library& library);

/// With no `.`, `..` or doubled slashes that it can do without.
std::string normal_path(std::string_view path);

} // namespace mote::detail::script
