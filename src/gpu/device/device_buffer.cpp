#include "gpu/device/device_buffer.hpp"

namespace mote::detail::gpu {

bool DeviceBuffer::reserve(std::size_t words, std::size_t kept, std::size_t most) {
    ComputeDevice* device = context_.device();
    if (words <= size_ || device == nullptr || words > device->most_words()) {
        return words <= size_;
    }
    std::size_t size = std::max(words, std::min({words + words / 2, most, device->most_words()}));
    Word larger = device->allocate(size, is_for_reading_);
    if (larger == 0 && size != words) {
        size = words;
        larger = device->allocate(size, is_for_reading_);
    }
    if (larger == 0) {
        return false;
    }
    if (device_for(kept) != nullptr) {
        device->copy(id_, larger, 0, std::min(kept, size_));
    }
    release();
    id_ = larger;
    size_ = size;
    return true;
}

void DeviceBuffer::release() {
    if (ComputeDevice* device = device_for(size_)) {
        device->release(id_);
    }
    id_ = 0;
    size_ = 0;
}

void DeviceBuffer::write(std::size_t offset, std::span<const Word> words) const {
    if (ComputeDevice* device = device_for(words.size())) {
        device->write(id_, offset, words);
    }
}

void DeviceBuffer::copy_to(const DeviceBuffer& other, std::size_t offset, std::size_t count) const {
    if (ComputeDevice* device = device_for(count)) {
        device->copy(id_, other.id_, offset, count);
    }
}

bool DeviceBuffer::read(std::size_t offset, std::span<Word> words) const {
    ComputeDevice* device = device_for(words.size());
    return words.empty() || (device != nullptr && device->read(id_, offset, words));
}

} // namespace mote::detail::gpu
