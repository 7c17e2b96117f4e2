// The options after a `texture`'s file name that change its pixels.
#pragma once

#include <mote/core/image.hpp>

#include <compare>
#include <string_view>

namespace mote::detail::script {

struct TextureFormat {
    /// What a pixel format keeps. Grey is taken from red, and an alpha-only texture is black.
    enum class Channels : std::uint8_t { all, rgb, grey, grey_alpha, alpha };

    Channels channels = Channels::all;
    /// The levels of an opaque grey picture are its alpha.
    bool grey_is_alpha = false;

    /// Takes one option, such as `alpha` or `PF_A8`. Those that change no pixel are passed over.
    void read(std::string_view option);
    [[nodiscard]] Image applied_to(Image image) const;

    auto operator<=>(const TextureFormat&) const = default;
};

} // namespace mote::detail::script
