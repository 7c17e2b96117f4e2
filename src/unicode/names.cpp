#include <mote/unicode/names.hpp>

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace mote {

std::string fold_name(std::string_view name) {
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    return size < 0 ? std::string(name) : std::string(folded, folded + size);
}

} // namespace mote
