#include "runtime/storage/memory.hpp"

#include <new>

namespace mote::detail {

namespace {
constexpr std::align_val_t cache_line{64};
}

void* Memory::allocate(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    void* memory =
        host_ != nullptr ? host_->allocate(bytes) : ::operator new(bytes, cache_line, std::nothrow);
    if (memory == nullptr) {
        ++failures_;
    } else {
        bytes_in_use_ += bytes;
    }
    return memory;
}

void Memory::deallocate(void* memory, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    bytes_in_use_ -= bytes;
    if (host_ != nullptr) {
        host_->deallocate(memory, bytes);
    } else {
        ::operator delete(memory, cache_line);
    }
}

} // namespace mote::detail
