#include "app/shader.h"

#include "io/array.h"
#include "io/failure.h"

static bool attach_stage(GLuint program, GLenum kind, const char *source, const char *variant,
                         palpa_error *error)
{
    const char *version =
        epoxy_is_desktop_gl() ? "#version 430 core\n" : "#version 310 es\nprecision highp float;\n";
    const char *parts[] = {version, "#define ", variant, "\n#line 1\n", source};
    GLuint stage = glCreateShader(kind);
    glShaderSource(stage, LENGTH_OF(parts), parts, NULL);
    glCompileShader(stage);
    GLint compiled = 0;
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, stage);
    else
        glGetShaderInfoLog(stage, sizeof error->message, NULL, error->message);
    glDeleteShader(stage);
    return compiled;
}

GLuint shader_build(const char *vertex, const char *fragment, const char *variant,
                    palpa_error *error)
{
    GLuint program = glCreateProgram();
    if (attach_stage(program, GL_VERTEX_SHADER, vertex, variant, error) &&
        attach_stage(program, GL_FRAGMENT_SHADER, fragment, variant, error)) {
        GLint linked = 0;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    }
    glDeleteProgram(program);
    failure_describe(error, "the graphics driver rejects the %s shader: %s", variant,
                     error->message);
    return 0;
}

void shader_set_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void shader_set_vec3(GLuint program, const char *name, palpa_vec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void shader_set_matrix(GLuint program, const char *name, const float *columns)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}
