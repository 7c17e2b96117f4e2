#include "gl/programs.hpp"

#include "core/text.hpp"
#include "runtime/shaders/dialects.hpp"

namespace mote::gl {

namespace {

std::vector<GLint> locations_in(GLuint program, const auto& values) {
    std::vector<GLint> locations;
    values.for_each([&](const char* name, const auto& /*value*/, const char* /*comment*/) {
        locations.push_back(glGetUniformLocation(program, name));
    });
    return locations;
}

template <class T>
void set_uniform(GLint location, const T& value) {
    if constexpr (std::is_same_v<T, Matrix>) {
        glUniformMatrix4fv(location, 1, GL_FALSE, value.data());
    } else if constexpr (requires { value.front(); }) {
        glUniform4fv(location, static_cast<GLsizei>(value.size()), &value.front().x);
    } else if constexpr (std::is_same_v<T, Vec4>) {
        glUniform4f(location, value.x, value.y, value.z, value.w);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        glUniform2f(location, value.x, value.y);
    } else if constexpr (std::is_same_v<T, Vector2<int>>) {
        glUniform2i(location, value.x, value.y);
    } else if constexpr (std::is_same_v<T, int>) {
        glUniform1i(location, value);
    } else {
        glUniform1f(location, value);
    }
}

void set_uniforms(std::span<const GLint> locations, const auto& values) {
    auto next = locations.begin();
    values.for_each([&](const char* /*name*/, const auto& value, const char* /*comment*/) {
        if (const GLint location = *next++; location >= 0) {
            set_uniform(location, value);
        }
    });
}

} // namespace

std::string attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, is_compiled == GL_TRUE ? 0 : log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

std::optional<std::string> link_program(GLuint program) {
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_TRUE) {
        return std::nullopt;
    }
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    return log.data();
}

Program::Program(const detail::ShaderPlan& plan)
    : name_(glCreateProgram()), unbound_samplers_(plan.samplers) {
    const ShaderSource source = detail::opengl_source(plan, !epoxy_is_desktop_gl());
    problem_ = attach_shader(name_, GL_VERTEX_SHADER, source.vertex);
    problem_ += attach_shader(name_, GL_FRAGMENT_SHADER, source.fragment);
    if (const std::optional<std::string> log = link_program(name_)) {
        problem_ = "the driver rejects the shaders: " + problem_ + *log;
        return;
    }
    frame_locations_ = locations_in(name_, detail::FrameValues{});
    batch_locations_ = locations_in(name_, detail::BatchValues{});
    merged_locations_ = locations_in(name_, detail::MergedValues{});
    system_locations_ =
        locations_in(name_, detail::SystemValues({}, {}, Batch::Kind::sprites, false));
}

void Program::use() {
    glUseProgram(name_);
    for (; !unbound_samplers_.empty(); unbound_samplers_.pop_back()) {
        glUniform1i(glGetUniformLocation(name_, unbound_samplers_.back().c_str()),
                    static_cast<GLint>(unbound_samplers_.size() - 1));
    }
}

void Program::set(const detail::FrameValues& values) const {
    set_uniforms(frame_locations_, values);
}

void Program::set(const detail::BatchValues& values) const {
    set_uniforms(batch_locations_, values);
}

void Program::set(const detail::SystemValues& values) const {
    set_uniforms(system_locations_, values);
}

void Program::set(const detail::MergedValues& values) const {
    set_uniforms(merged_locations_, values);
}

void Programs::begin_frame(const detail::FrameValues& values) {
    // Linking is slow, so an effect that is seldom seen should not have to do it again.
    constexpr std::size_t most_kept = 256;
    while (by_digest_.size() > most_kept) {
        const auto oldest = std::ranges::min_element(
            by_digest_, {}, [](const auto& entry) { return entry.second.last_frame; });
        if (oldest->second.last_frame == frame_) {
            break;
        }
        by_digest_.erase(oldest);
    }
    values_ = values;
    ++frame_;
    current_ = nullptr;
}

const Program& Programs::use(const Batch& batch, std::vector<std::string>& problems) {
    Program* program = &plain_;
    if (const auto* plan = batch.parts.empty() ? batch.shader_plan : &merged_plan_) {
        const auto [entry, is_new] = by_digest_.try_emplace(plan->digest, *plan);
        if (entry->second.problem().empty()) {
            program = &entry->second;
        } else {
            entry->second.last_frame = frame_;
            if (is_new) {
                problems.push_back(detail::concat(detail::quote(batch.system->name),
                                                  " is drawn plainly, since ",
                                                  entry->second.problem()));
            }
        }
    }
    if (std::exchange(current_, program) != program) {
        program->use();
    }
    if (std::exchange(program->last_frame, frame_) != frame_) {
        program->set(values_);
    }
    return *program;
}

} // namespace mote::gl
