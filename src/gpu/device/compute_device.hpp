// All that simulating needs of a graphics interface.
#pragma once

#include <mote/core/result.hpp>

#include <cstdint>
#include <span>

namespace mote::detail::gpu {

/// Buffers, offsets and sizes are all in words of 32 bits.
using Word = std::uint32_t;

/// The threads of a workgroup, and the particles of a page.
inline constexpr Word group_size = 256;

// A shader's storage buffers are bound from 0 on, and these come after them.
inline constexpr Word most_buffers = 8;
inline constexpr Word constants_binding = most_buffers;
inline constexpr Word depth_binding = most_buffers + 1;

/// The most workgroups along one axis. More are laid out in rows.
inline constexpr Word most_groups_in_a_row = 65535;

struct Dispatch {
    Word shader;
    std::size_t groups;
    /// Unless it is 0, the three words at `groups_word` in this buffer give the workgroups instead.
    Word groups_buffer;
    std::size_t groups_word;
    std::span<const Word> constants;
    std::span<const Word> buffers;
    /// 0 for none.
    Word depth_texture;
};

/// Commands take effect in the order of their calls, and each sees what those before it wrote.
/// Only `read` waits for them. Objects are named by numbers other than 0.
class ComputeDevice {
public:
    using Fence = void*;

    virtual ~ComputeDevice() = default;

    /// Restores whatever the commands since the last call have changed of the host's state.
    virtual void leave() = 0;
    [[nodiscard]] virtual bool is_lost() = 0;
    /// Says that its objects are gone. It is the last call before its destructor.
    virtual void abandon() = 0;

    /// The largest buffer that a shader can use.
    [[nodiscard]] virtual std::size_t most_words() const = 0;
    /// Returns 0 if there is not enough memory.
    virtual Word allocate(std::size_t words, bool is_for_reading) = 0;
    virtual void release(Word buffer) = 0;
    virtual void write(Word buffer, std::size_t offset, std::span<const Word> words) = 0;
    /// From the start of one buffer.
    virtual void copy(Word from, Word to, std::size_t offset, std::size_t words) = 0;
    [[nodiscard]] virtual bool read(Word buffer, std::size_t offset, std::span<Word> words) = 0;

    /// The source has no `#version` line.
    virtual Result<Word> compile(const std::string& source) = 0;
    virtual void release_shader(Word shader) = 0;
    virtual void dispatch(const Dispatch& dispatch) = 0;

    virtual Fence add_fence() = 0;
    [[nodiscard]] virtual bool has_passed(Fence fence) = 0;
    virtual void release_fence(Fence fence) = 0;
};

} // namespace mote::detail::gpu
