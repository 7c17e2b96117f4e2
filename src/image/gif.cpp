#include "image/animation.hpp"
#include "image/palette.hpp"

#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::detail {

namespace {

class Gif final : public Animation {
public:
    Gif(std::size_t width, std::size_t height) {
        CGIF_Config config{};
        config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
        config.width = static_cast<std::uint16_t>(width);
        config.height = static_cast<std::uint16_t>(height);
        config.pContext = &bytes_;
        config.pWriteFn = [](void* to, const std::uint8_t* data, std::size_t size) {
            static_cast<std::string*>(to)->append(data, data + size);
            return 0;
        };
        gif_.reset(cgif_newgif(&config));
    }

    void add(const Image& frame, double end) override {
        Paletted paletted = to_palette(frame);
        const long delay =
            std::clamp<long>(std::lround(end * 100) - hundredths_, shortest_gif_hundredths, 65535);
        hundredths_ += delay;
        CGIF_FrameConfig config{};
        config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        config.pLocalPalette = paletted.palette.data();
        config.numLocalPaletteEntries = static_cast<std::uint16_t>(paletted.palette.size() / 3);
        config.pImageData = paletted.indices.data();
        config.delay = static_cast<std::uint16_t>(delay);
        has_failed_ = has_failed_ || !gif_ || cgif_addframe(gif_.get(), &config) != CGIF_OK;
    }

    Result<std::string> finish() override {
        if (has_failed_ || !gif_ || cgif_close(gif_.release()) != CGIF_OK) {
            return Failure{"cannot encode the GIF"};
        }
        return std::move(bytes_);
    }

private:
    std::string bytes_;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
    long hundredths_ = 0;
    bool has_failed_ = false;
};

} // namespace

std::unique_ptr<Animation> start_gif(std::size_t width, std::size_t height) {
    return std::make_unique<Gif>(width, height);
}

} // namespace mote::detail
