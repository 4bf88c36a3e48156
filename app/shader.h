// Builds shaders for whichever of OpenGL 4.3 and OpenGL ES 3.1 is current.
#ifndef PALPA_APP_SHADER_H
#define PALPA_APP_SHADER_H

#include <palpa/base.h>

#include <epoxy/gl.h>

// `variant` is defined as a macro in both stages. Returns 0 if it fails.
GLuint shader_build(const char *vertex, const char *fragment, const char *variant,
                    palpa_error *error);

// These set a uniform of the program that is in use.
void shader_set_float(GLuint program, const char *name, float value);
void shader_set_vec3(GLuint program, const char *name, palpa_vec3 value);
void shader_set_matrix(GLuint program, const char *name, const float *columns);

#endif
