#include "core/text.hpp"
#include "image/animation.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>

namespace mote::detail {

namespace {

class Webp final : public Animation {
public:
    Webp(std::size_t width, std::size_t height) {
        WebPAnimEncoderOptions options{};
        has_failed_ = WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config_) == 0;
        options.kmax = 1; // every frame whole: lossy differences leave ghosts of faint particles
        config_.quality = 85;
        config_.method = 3;
        encoder_.reset(
            WebPAnimEncoderNew(static_cast<int>(width), static_cast<int>(height), &options));
        has_failed_ = has_failed_ || !encoder_;
    }

    void add(const Image& frame, double end) override {
        WebPPicture picture{};
        has_failed_ = has_failed_ || WebPPictureInit(&picture) == 0;
        picture.use_argb = 1;
        picture.width = static_cast<int>(frame.width);
        picture.height = static_cast<int>(frame.height);
        has_failed_ = has_failed_ ||
                      WebPPictureImportRGBX(&picture, frame.rgba.data(), 4 * picture.width) == 0 ||
                      WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) == 0;
        WebPPictureFree(&picture);
        milliseconds_ = std::max(milliseconds_ + shortest_webp_milliseconds,
                                 static_cast<int>(std::lround(std::min(end, 1e6) * 1000)));
    }

    Result<std::string> finish() override {
        WebPData data{};
        if (has_failed_ ||
            WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) == 0 ||
            WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
            return Failure{concat("cannot encode the WebP: ",
                                  encoder_ ? WebPAnimEncoderGetError(encoder_.get())
                                           : "its size is not allowed")};
        }
        std::string bytes(data.bytes, data.bytes + data.size);
        WebPDataClear(&data);
        return bytes;
    }

private:
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{
        nullptr, WebPAnimEncoderDelete};
    WebPConfig config_{};
    int milliseconds_ = 0;
    bool has_failed_ = false;
};

} // namespace

std::unique_ptr<Animation> start_webp(std::size_t width, std::size_t height) {
    return std::make_unique<Webp>(width, height);
}

} // namespace mote::detail
