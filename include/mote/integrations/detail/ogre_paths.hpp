// Gives each file in OGRE's resource groups a path of its own, though their names may be the same.
#pragma once

#include <OgreArchive.h>
#include <OgreResourceGroupManager.h>

#include <algorithm>
#include <set>

namespace mote::detail {

inline Ogre::ResourceGroupManager& ogre_groups() {
    return Ogre::ResourceGroupManager::getSingleton();
}

inline std::string group_folder(const std::string& group) {
    return '[' + group + "]/";
}

/// For the location at that index in its group.
inline std::string location_folder(std::size_t index) {
    return group_folder(std::to_string(index + 1));
}

/// `ogre::ResourceFiles` describes the paths.
inline std::vector<std::string> ogre_paths() {
    std::vector<std::string> paths;
    std::set<std::pair<const Ogre::Archive*, std::string>> files;
    std::set<std::string> earlier_names;
    for (const Ogre::String& group : ogre_groups().getResourceGroups()) {
        const auto& locations = ogre_groups().getResourceLocationList(group);
        std::vector<std::string> in_group;
        std::set<std::string> names;
        bool clashes = false;
        for (std::size_t index = 0; index < locations.size(); ++index) {
            const auto [archive, is_recursive] = locations[index];
            const Ogre::StringVectorPtr listed = archive->list(is_recursive);
            for (const Ogre::String& name : *listed) {
                const bool is_first = names.insert(name).second;
                if (files.emplace(archive, name).second) {
                    in_group.push_back(is_first ? name : location_folder(index) + name);
                    clashes = clashes || !is_first || earlier_names.contains(name);
                }
            }
        }
        // The whole group moves to a folder, so that a script's nearest files are its own group's.
        for (const std::string& path : in_group) {
            paths.push_back(clashes ? group_folder(group) + path : path);
        }
        earlier_names.merge(names);
    }
    return paths;
}

struct OgreFile {
    /// Empty if there is no such file.
    std::string group;
    std::string name;
    /// Set only for a file that OGRE cannot open by name, because another in its group hides it.
    Ogre::Archive* archive = nullptr;
};

inline OgreFile find_in_group(const std::string& group, const std::string& path) {
    const auto& locations = ogre_groups().getResourceLocationList(group);
    for (std::size_t index = 0; index < locations.size(); ++index) {
        if (const std::string folder = location_folder(index); path.starts_with(folder)) {
            const OgreFile file{group, path.substr(folder.size()), locations[index].archive};
            return file.archive->exists(file.name) ? file : OgreFile{};
        }
    }
    return ogre_groups().resourceExists(group, path) ? OgreFile{group, path} : OgreFile{};
}

inline OgreFile find_ogre_file(const std::string& path) {
    for (const Ogre::String& group : ogre_groups().getResourceGroups()) {
        if (const std::string folder = group_folder(group); path.starts_with(folder)) {
            return find_in_group(group, path.substr(folder.size()));
        }
    }
    return !path.empty() && ogre_groups().resourceExistsInAnyGroup(path)
               ? OgreFile{ogre_groups().findGroupContainingResource(path), path}
               : OgreFile{};
}

} // namespace mote::detail
