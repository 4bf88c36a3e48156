// Builds shaders for whichever of OpenGL 4.3 and OpenGL ES 3.1 is current.
#ifndef PALPA_APP_RENDER_SHADER_H
#define PALPA_APP_RENDER_SHADER_H

#include <palpa/base.h>

#include <epoxy/gl.h>

typedef struct shader_source {
    const char *vertex, *fragment;
    const char *variant; // defined as a macro in both stages
} shader_source;

// From the cache. 0 unless that has a sound binary of this source, which this driver made.
GLuint shader_load(shader_source source);
// Compiles it, and puts it in the cache. Returns 0 if it fails.
GLuint shader_build(shader_source source, palpa_error *error);

// These set a uniform of the program that is in use.
void shader_set_float(GLuint program, const char *name, float value);
void shader_set_vec3(GLuint program, const char *name, palpa_vec3 value);
void shader_set_matrix(GLuint program, const char *name, const float *columns);

#endif
