// The `gpu` layer's device, in OpenGL 4.3 and OpenGL ES 3.1.
#pragma once

#include "gl/saved_program.hpp"
#include "gpu/device/compute_device.hpp"

#include <memory>

namespace mote::gl {

class Compute : public detail::gpu::ComputeDevice {
public:
    using Word = detail::gpu::Word;

    Compute();
    ~Compute() override;
    Compute(const Compute&) = delete;
    Compute& operator=(const Compute&) = delete;

    void leave() override;
    [[nodiscard]] bool is_lost() override;
    void abandon() override { is_abandoned_ = true; }

    [[nodiscard]] std::size_t most_words() const override { return most_words_; }
    Word allocate(std::size_t words, bool is_for_reading) override;
    void release(Word buffer) override;
    void write(Word buffer, std::size_t offset, std::span<const Word> words) override;
    void copy(Word from, Word to, std::size_t offset, std::size_t words) override;
    [[nodiscard]] bool read(Word buffer, std::size_t offset, std::span<Word> words) override;

    Result<Word> compile(const std::string& source) override;
    void release_shader(Word shader) override;
    void dispatch(const detail::gpu::Dispatch& dispatch) override;

    Fence add_fence() override;
    [[nodiscard]] bool has_passed(Fence fence) override;
    void release_fence(Fence fence) override;

private:
    class SavedBindings;

    /// The host's state is saved only when a command first changes it.
    void save_bindings();
    void bind(GLenum target, Word buffer);

    Features features_;
    std::size_t most_words_ = 0;
    GLuint constants_ = 0;
    GLuint depth_sampler_ = 0;
    bool is_abandoned_ = false;
    std::unique_ptr<SavedBindings> saved_;
};

} // namespace mote::gl
