// A world's memory: all of it comes from the host's allocator, and any request may fail.
#pragma once

#include <mote/runtime/host.hpp>

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

namespace mote::detail {

class Memory {
public:
    /// Null is the global heap.
    explicit Memory(Allocator* host) : host_(host) {}

    /// Aligned to 64 bytes; null on failure.
    [[nodiscard]] void* allocate(std::size_t bytes);
    void deallocate(void* memory, std::size_t bytes);

    /// Null on failure.
    template <class T, class... Arguments>
    [[nodiscard]] T* create(Arguments&&... arguments) {
        void* memory = allocate(sizeof(T));
        return memory == nullptr ? nullptr : new (memory) T(std::forward<Arguments>(arguments)...);
    }

    template <class T>
    void destroy(T* object) {
        object->~T();
        deallocate(object, sizeof(T));
    }

    [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }
    [[nodiscard]] std::uint64_t failures() const { return failures_; }

private:
    Allocator* host_;
    std::mutex mutex_;
    std::size_t bytes_in_use_ = 0;
    std::uint64_t failures_ = 0;
};

/// A vector of plain values that reports a failure to grow instead of throwing.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Buffer(Memory& memory) : memory_(&memory) {}
    ~Buffer() { release(); }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    /// Makes room for `count` in all.
    [[nodiscard]] bool reserve(std::size_t count) {
        if (count <= capacity_) {
            return true;
        }
        const std::size_t capacity = std::max<std::size_t>(count, capacity_ * std::size_t{2});
        auto* data = static_cast<T*>(memory_->allocate(capacity * item_bytes));
        if (data == nullptr) {
            return false;
        }
        const std::uint32_t size = size_;
        std::uninitialized_copy_n(data_, size, data);
        release();
        data_ = data;
        size_ = size;
        capacity_ = static_cast<std::uint32_t>(capacity);
        return true;
    }

    /// Makes it hold `count` values, as they are by default.
    [[nodiscard]] bool assign_blank(std::size_t count) {
        const bool has_room = reserve(count);
        truncate(has_room ? count : 0);
        std::uninitialized_value_construct_n(data_, size_);
        return has_room;
    }

    [[nodiscard]] bool push_back(const T& value) {
        if (!reserve(size_ + std::size_t{1})) {
            return false;
        }
        push_reserved(value);
        return true;
    }

    void push_reserved(const T& value) {
        assert(size_ < capacity_);
        std::construct_at(data_ + size_++, value);
    }
    void assign_reserved(std::span<const T> values) {
        std::uninitialized_copy(values.begin(), values.end(), data_);
        truncate(values.size());
    }
    /// Within the room reserved; any new values are still to be written.
    void truncate(std::size_t count) {
        assert(count <= capacity_);
        size_ = static_cast<std::uint32_t>(count);
    }
    void clear() { size_ = 0; }

    /// With one of the same world.
    void swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    void release() {
        if (data_ != nullptr) {
            memory_->deallocate(static_cast<void*>(data_), capacity_ * item_bytes);
        }
        data_ = nullptr;
        size_ = capacity_ = 0;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* begin() const { return data_; }
    [[nodiscard]] T* end() const { return data_ + size_; }
    [[nodiscard]] T& back() const { return data_[size_ - 1]; }
    T& operator[](std::size_t index) const {
        assert(index < size_);
        return data_[index];
    }

private:
    static constexpr std::size_t item_bytes = sizeof(T); // NOLINT(bugprone-sizeof-expression)

    T* data_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
    Memory* memory_;
};

} // namespace mote::detail
