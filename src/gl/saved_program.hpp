// Makes the host's program current again after the renderer has used its own.
#pragma once

#include "gl/features.hpp"

namespace mote::gl {

class SavedProgram {
public:
    explicit SavedProgram(const Features& features) {
        // A program whose latest link failed may stay in use, but cannot be made current again.
        if (program_ == 0 || !has_status(GL_LINK_STATUS)) {
            program_ = 0;
        } else if (has_status(GL_DELETE_STATUS)) {
            // It is destroyed as soon as nothing uses it, and only a pipeline can keep it alive.
            if (features.program_pipelines) {
                glGenProgramPipelines(1, &pipeline_);
                glActiveShaderProgram(pipeline_, program_);
            } else {
                program_ = 0;
            }
        }
    }

    ~SavedProgram() {
        glUseProgram(program_);
        if (pipeline_ != 0) {
            glDeleteProgramPipelines(1, &pipeline_);
        }
    }

    SavedProgram(const SavedProgram&) = delete;
    SavedProgram& operator=(const SavedProgram&) = delete;

private:
    [[nodiscard]] bool has_status(GLenum name) const {
        GLint value = GL_FALSE;
        glGetProgramiv(program_, name, &value);
        return value == GL_TRUE;
    }

    GLuint program_ = get_integer(GL_CURRENT_PROGRAM);
    GLuint pipeline_ = 0;
};

} // namespace mote::gl
