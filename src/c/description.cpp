#include "c/objects.hpp"

#include "core/text.hpp"
#include "script/description_editor.hpp"

using namespace mote;
using namespace mote::c;
using detail::script::DescriptionEditor;

struct mote_description {
    mote_library& library;
    DescriptionEditor editor;
    /// What was last handed out.
    std::string text{};
};

namespace {

mote_status status_for(DescriptionEditor::Outcome outcome) {
    constexpr std::array statuses{MOTE_OK, MOTE_NOT_FOUND, MOTE_BAD_ARGUMENT};
    return statuses[static_cast<std::size_t>(outcome)];
}

mote_status hand_out_text(mote_description& self, std::optional<std::string> text,
                          const char** to) {
    if (text) {
        self.text = std::move(*text);
        *to = self.text.c_str();
    }
    return ok_if(text.has_value(), MOTE_NOT_FOUND);
}

} // namespace

mote_status mote_description_create(mote_library* library, const char* name,
                                    mote_description** description) {
    return guarded({library, name, description}, [&] {
        const std::span scripts = library->library.systems();
        *description = new mote_description{
            *library,
            {library->library, {.name = name}, scripts.empty() ? "script" : scripts.back().file}};
        return MOTE_OK;
    });
}

mote_status mote_description_copy(mote_library* library, const char* effect, const char* name,
                                  mote_description** description) {
    return guarded({library, effect, description}, [&] {
        const Effect found = library->effect(effect);
        if (!found) {
            return MOTE_NOT_FOUND;
        }
        const std::span scripts = library->library.systems();
        const auto source = std::ranges::find(scripts, effect, &LibraryEntry::name);
        DescriptionEditor editor(library->library, found.description(),
                                 source != scripts.end() ? source->file : "script");
        editor.rename(name != nullptr ? name : effect);
        *description = new mote_description{*library, std::move(editor)};
        return MOTE_OK;
    });
}

void mote_description_destroy(mote_description* description) {
    delete description;
}

mote_status mote_description_add(mote_description* description, const char* keyword,
                                 const char* name, size_t* index) {
    return guarded({description, keyword, name}, [&] {
        const mote_status status = status_for(description->editor.add(keyword, name));
        if (status == MOTE_OK && index != nullptr) {
            *index = description->editor.count(keyword) - 1;
        }
        return status;
    });
}

mote_status mote_description_remove(mote_description* description, const char* keyword,
                                    size_t index) {
    return guarded({description, keyword},
                   [&] { return status_for(description->editor.remove({keyword, index})); });
}

mote_status mote_description_count(mote_description* description, const char* keyword,
                                   size_t* count) {
    return guarded({description, keyword, count}, [&] {
        *count = description->editor.count(keyword);
        return MOTE_OK;
    });
}

mote_status mote_description_block_name(mote_description* description, const char* keyword,
                                        size_t index, const char** name) {
    return guarded({description, keyword, name}, [&] {
        return hand_out_text(*description, description->editor.name_of({keyword, index}), name);
    });
}

mote_status mote_description_set(mote_description* description, const char* keyword, size_t index,
                                 const char* attribute, const char* value) {
    return guarded({description, keyword, attribute, value}, [&] {
        return status_for(description->editor.set({keyword, index}, attribute, value));
    });
}

mote_status mote_description_set_numbers(mote_description* description, const char* keyword,
                                         size_t index, const char* attribute, const float* numbers,
                                         size_t count) {
    return guarded({numbers}, [&] {
        std::string text;
        for (const float number : std::span(numbers, count)) {
            text += detail::concat(text.empty() ? "" : " ", number);
        }
        return mote_description_set(description, keyword, index, attribute, text.c_str());
    });
}

mote_status mote_description_get(mote_description* description, const char* keyword, size_t index,
                                 const char* attribute, const char** value) {
    return guarded({description, keyword, attribute, value}, [&] {
        return hand_out_text(*description, description->editor.get({keyword, index}, attribute),
                             value);
    });
}

mote_status mote_description_commit(mote_description* description, mote_world* const* worlds,
                                    size_t world_count) {
    return guarded({description, if_all_present(worlds, world_count)}, [&] {
        const std::span all(worlds, world_count);
        mote_library& library = description->library;
        const Result<Effect> after = description->editor.compile(
            [&](std::string_view name) { return library.effect(name); });
        if (!after) {
            return MOTE_SCRIPT_ERROR;
        }
        const std::string& name = after->description().name;
        const Effect before = library.effect(name);
        library.built.insert_or_assign(name, *after);
        library.publish();
        return ok_if(!before || replace_in(all, before, *after), MOTE_OUT_OF_MEMORY);
    });
}

const char* mote_description_message(const mote_description* description) {
    return description != nullptr ? description->editor.message.c_str() : "";
}
