// Draws the points of each scaffold's grid in one instanced call.
#ifndef PALPA_APP_RENDER_LATTICES_H
#define PALPA_APP_RENDER_LATTICES_H

#include "app/render/matrices.h"
#include "workshop/draw/drawing.h"

#include <epoxy/gl.h>

// The lattice's program must be in use, with an empty vertex layout.
void lattices_draw(GLuint program, const drawing *drawing, palpa_vec3 eye, const matrix *view);

#endif
