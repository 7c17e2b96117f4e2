// Memory on the device, which the host fills and shaders use.
#pragma once

#include "gpu/device/context.hpp"

namespace mote::detail::gpu {

/// Once the context is lost, it does nothing.
class DeviceBuffer : public TracedMemory {
public:
    explicit DeviceBuffer(Context& context, bool is_for_reading = false)
        : TracedMemory(false), context_(context), is_for_reading_(is_for_reading) {}
    ~DeviceBuffer() { release(); }
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;

    /// Makes room for `words`, and keeps the first `kept` of those that it has. To grow less often
    /// it takes half as much again, but no more than `most`. False, with nothing changed, if memory
    /// is short.
    [[nodiscard]] bool reserve(std::size_t words, std::size_t kept, std::size_t most);
    void release();

    void write(std::size_t offset, std::span<const Word> words) const;
    void clear(std::size_t offset, std::size_t count) const {
        write(offset, std::vector<Word>(count));
    }
    /// Copies its first words into another.
    void copy_to(const DeviceBuffer& other, std::size_t offset, std::size_t count) const;
    /// It waits for any command that writes them.
    [[nodiscard]] bool read(std::size_t offset, std::span<Word> words) const;

    [[nodiscard]] Word id() const { return id_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    /// Null if there is nothing to do.
    [[nodiscard]] ComputeDevice* device_for(std::size_t count) const {
        return id_ != 0 && count != 0 ? context_.device() : nullptr;
    }

    Context& context_;
    bool is_for_reading_;
    Word id_ = 0;
    std::size_t size_ = 0;
};

} // namespace mote::detail::gpu
