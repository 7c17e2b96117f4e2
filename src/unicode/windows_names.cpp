// Windows has Unicode's tables itself, so it needs no utf8proc.
#include <mote/unicode/names.hpp>

#include <windows.h>

namespace mote {

std::string fold_name(std::string_view name) {
    // Decomposing or changing case makes a text at most this many times as long.
    constexpr std::size_t most_growth = 4;
    const auto converted = []<class To>(const auto& from, To to, const auto& convert) {
        to.resize(most_growth * from.size() + 64);
        const int size = convert(from.data(), static_cast<int>(from.size()), to.data(),
                                 static_cast<int>(to.size()));
        to.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
        return to;
    };
    std::wstring wide = converted(name, std::wstring(), [](auto... texts) {
        return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, texts...);
    });
    wide = converted(wide, std::wstring(),
                     [](auto... texts) { return NormalizeString(NormalizationD, texts...); });
    // Upper case, as the file system compares them: σ and ς then agree.
    wide = converted(wide, std::wstring(), [](auto... texts) {
        return LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, texts..., nullptr, nullptr, 0);
    });
    return wide.empty() ? std::string(name) : converted(wide, std::string(), [](auto... texts) {
        return WideCharToMultiByte(CP_UTF8, 0, texts..., nullptr, nullptr);
    });
}

} // namespace mote
