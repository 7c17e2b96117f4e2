#include "gl/compute.hpp"

#include "gl/programs.hpp"

#include <cstring>

namespace mote::gl {

namespace {

namespace gpu = detail::gpu;

GLsizeiptr bytes_in(std::size_t words) {
    return static_cast<GLsizeiptr>(words * sizeof(gpu::Word));
}

/// OpenGL ES 3.1 has `precise` only by an extension. Without it, paths round a little differently.
std::string compute_preamble() {
    if (epoxy_is_desktop_gl()) {
        return "#version 430\n";
    }
    return std::string("#version 310 es\n") +
           (epoxy_has_gl_extension("GL_EXT_gpu_shader5")
                ? "#extension GL_EXT_gpu_shader5 : require\n"
                : "#define precise\n") +
           "precision highp float;\nprecision highp int;\n";
}

} // namespace

class Compute::SavedBindings {
public:
    explicit SavedBindings(const Features& features) : program_(features) {
        for (auto& [target, name, buffer] : plain_) {
            buffer = get_integer(name);
        }
        const GLuint storage =
            std::min(gpu::most_buffers, get_integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS));
        for (GLuint index = 0; index < storage; ++index) {
            save(GL_SHADER_STORAGE_BUFFER, index,
                 {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                  GL_SHADER_STORAGE_BUFFER_SIZE});
        }
        save(GL_UNIFORM_BUFFER, gpu::constants_binding,
             {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE});
        glActiveTexture(GL_TEXTURE0 + gpu::depth_binding);
        texture_ = get_integer(GL_TEXTURE_BINDING_2D);
        sampler_ = get_integer(GL_SAMPLER_BINDING);
    }

    ~SavedBindings() {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glBindSampler(gpu::depth_binding, sampler_);
        glActiveTexture(active_texture_);
        for (const auto& [target, index, buffer, start, size] : indexed_) {
            if (size != 0) {
                glBindBufferRange(target, index, buffer, start, size);
            } else {
                glBindBufferBase(target, index, buffer);
            }
        }
        for (const auto& [target, name, buffer] : plain_) {
            glBindBuffer(target, buffer);
        }
    }

    SavedBindings(const SavedBindings&) = delete;
    SavedBindings& operator=(const SavedBindings&) = delete;

private:
    struct Plain {
        GLenum target;
        GLenum name;
        GLuint buffer = 0;
    };
    struct Indexed {
        GLenum target;
        GLuint index;
        GLuint buffer;
        GLintptr start;
        GLsizeiptr size;
    };

    /// `names` are those of its buffer, its start and its size.
    void save(GLenum target, GLuint index, const std::array<GLenum, 3>& names) {
        std::array<GLint64, 3> values{};
        for (std::size_t place = 0; place < names.size(); ++place) {
            glGetInteger64i_v(names[place], index, &values[place]);
        }
        indexed_.push_back({target, index, static_cast<GLuint>(values[0]), values[1], values[2]});
    }

    SavedProgram program_;
    GLenum active_texture_ = get_integer(GL_ACTIVE_TEXTURE);
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
    std::array<Plain, 5> plain_{{{GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
                                 {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                                 {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                                 {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
                                 {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING}}};
    std::vector<Indexed> indexed_;
};

Compute::Compute() {
    GLint64 most_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
    // Drivers compute a word's address in bytes, as a signed number of 32 bits.
    most_words_ =
        static_cast<std::size_t>(std::min<GLint64>(most_bytes, 0x7FFFFFFF)) / sizeof(Word);
    glGenBuffers(1, &constants_);
    bind(GL_COPY_WRITE_BUFFER, constants_);
    saved_.reset();
    glGenSamplers(1, &depth_sampler_);
    glSamplerParameteri(depth_sampler_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(depth_sampler_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Compute::~Compute() {
    if (!is_abandoned_) {
        glDeleteSamplers(1, &depth_sampler_);
        glDeleteBuffers(1, &constants_);
    }
}

void Compute::leave() {
    saved_.reset();
}

bool Compute::is_lost() {
    // After a reset this is false for every name, and so it is with no context at all.
    return glIsBuffer(constants_) != GL_TRUE;
}

void Compute::save_bindings() {
    if (!saved_) {
        saved_ = std::make_unique<SavedBindings>(features_);
        // What was last drawn may still be reading a buffer that a shader is about to write.
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
}

void Compute::bind(GLenum target, Word buffer) {
    save_bindings();
    glBindBuffer(target, buffer);
}

auto Compute::allocate(std::size_t words, bool is_for_reading) -> Word {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    bind(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes_in(words), nullptr,
                 is_for_reading ? GL_STREAM_READ : GL_DYNAMIC_COPY);
    // Asking for the error instead would take those that the host has yet to see.
    GLint64 size = 0;
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
    if (size != bytes_in(words)) {
        release(std::exchange(buffer, 0));
    }
    return buffer;
}

void Compute::release(Word buffer) {
    glDeleteBuffers(1, &buffer);
}

void Compute::write(Word buffer, std::size_t offset, std::span<const Word> words) {
    bind(GL_COPY_WRITE_BUFFER, buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, bytes_in(offset), bytes_in(words.size()), words.data());
}

void Compute::copy(Word from, Word to, std::size_t offset, std::size_t words) {
    bind(GL_COPY_READ_BUFFER, from);
    bind(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, bytes_in(offset),
                        bytes_in(words));
}

bool Compute::read(Word buffer, std::size_t offset, std::span<Word> words) {
    bind(GL_COPY_READ_BUFFER, buffer);
    const void* mapped = glMapBufferRange(GL_COPY_READ_BUFFER, bytes_in(offset),
                                          bytes_in(words.size()), GL_MAP_READ_BIT);
    if (mapped == nullptr) {
        return false;
    }
    std::memcpy(words.data(), mapped, words.size_bytes());
    return glUnmapBuffer(GL_COPY_READ_BUFFER) == GL_TRUE;
}

auto Compute::compile(const std::string& source) -> Result<Word> {
    const GLuint program = glCreateProgram();
    const std::string complaint =
        attach_shader(program, GL_COMPUTE_SHADER, compute_preamble() + source);
    if (const std::optional<std::string> log = link_program(program)) {
        glDeleteProgram(program);
        const std::string all = complaint + *log;
        return Failure{all.substr(0, all.find('\n'))};
    }
    return program;
}

void Compute::release_shader(Word shader) {
    glDeleteProgram(shader);
}

void Compute::dispatch(const gpu::Dispatch& dispatch) {
    save_bindings();
    glUseProgram(dispatch.shader);
    glBindBufferBase(GL_UNIFORM_BUFFER, gpu::constants_binding, constants_);
    glBufferData(GL_UNIFORM_BUFFER, bytes_in(dispatch.constants.size()), dispatch.constants.data(),
                 GL_STREAM_DRAW);
    for (GLuint binding = 0; binding < dispatch.buffers.size(); ++binding) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, dispatch.buffers[binding]);
    }
    if (dispatch.depth_texture != 0) {
        glBindTexture(GL_TEXTURE_2D, dispatch.depth_texture);
        glBindSampler(gpu::depth_binding, depth_sampler_);
    }
    if (dispatch.groups_buffer != 0) {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, dispatch.groups_buffer);
        glDispatchComputeIndirect(bytes_in(dispatch.groups_word));
    } else {
        const std::size_t rows = dispatch.groups / gpu::most_groups_in_a_row + 1;
        glDispatchCompute(static_cast<GLuint>((dispatch.groups + rows - 1) / rows),
                          static_cast<GLuint>(rows), 1);
    }
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

auto Compute::add_fence() -> Fence {
    return glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

bool Compute::has_passed(Fence fence) {
    return glClientWaitSync(static_cast<GLsync>(fence), GL_SYNC_FLUSH_COMMANDS_BIT, 0) !=
           GL_TIMEOUT_EXPIRED;
}

void Compute::release_fence(Fence fence) {
    glDeleteSync(static_cast<GLsync>(fence));
}

} // namespace mote::gl
