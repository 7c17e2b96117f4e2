// Links a program for each plan of shaders when it is first drawn, and lets go of idle ones.
#pragma once

#include "runtime/shaders/merged_shaders.hpp"

#include <epoxy/gl.h>

#include <map>

namespace mote::gl {

/// Returns the driver's complaint if it does not compile.
std::string attach_shader(GLuint program, GLenum stage, const std::string& source);
/// Returns the driver's complaint if it does not link.
std::optional<std::string> link_program(GLuint program);

class Program {
public:
    /// If the driver rejects the shaders, `problem` says why.
    explicit Program(const detail::ShaderPlan& plan);
    ~Program() { glDeleteProgram(name_); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] const std::string& problem() const { return problem_; }
    void use();

    // It must be current for these.
    void set(const detail::FrameValues& values) const;
    void set(const detail::BatchValues& values) const;
    void set(const detail::SystemValues& values) const;
    void set(const detail::MergedValues& values) const;

    /// The number of the last frame in which it was used.
    std::uint64_t last_frame = 0;

private:
    GLuint name_;
    std::string problem_;
    /// By their slots. They are bound at its first use, since that takes making it current.
    std::vector<std::string> unbound_samplers_;
    /// In the order of each struct's `for_each`.
    std::vector<GLint> frame_locations_;
    std::vector<GLint> batch_locations_;
    std::vector<GLint> system_locations_;
    std::vector<GLint> merged_locations_;
};

class Programs {
public:
    [[nodiscard]] const Program& plain() const { return plain_; }

    /// Starts a frame. The values go to each program that it uses.
    void begin_frame(const detail::FrameValues& values);
    /// Makes the batch's program current. If the driver rejects it, that is added to `problems`
    /// once, and the plain one is used.
    const Program& use(const Batch& batch, std::vector<std::string>& problems);

private:
    Program plain_{detail::plain_shaders()};
    detail::ShaderPlan merged_plan_ = detail::merged_shaders();
    std::map<std::uint64_t, Program> by_digest_;
    detail::FrameValues values_;
    std::uint64_t frame_ = 0;
    const Program* current_ = nullptr;
};

} // namespace mote::gl
