// Draws the points of each scaffold's grid in one instanced call.
#ifndef PALPA_APP_LATTICES_H
#define PALPA_APP_LATTICES_H

#include "app/matrices.h"
#include "workshop/drawing.h"

#include <epoxy/gl.h>

// The lattice's program must be in use, with an empty vertex layout.
void lattices_draw(GLuint program, const drawing *drawing, palpa_vec3 eye, const matrix *view);

#endif
