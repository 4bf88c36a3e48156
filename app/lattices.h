// Draws the points of each scaffold's grid in one instanced call.
#ifndef PALPA_APP_LATTICES_H
#define PALPA_APP_LATTICES_H

#include "app/matrices.h"
#include "workshop/drawing.h"

#include <epoxy/gl.h>

typedef struct lattices {
    GLuint program, layout;
} lattices;

// Free them even if this fails.
bool lattices_init(lattices *lattices, palpa_error *error);
void lattices_free(lattices *lattices);
// Blends them over what has been drawn, behind whatever is nearer.
void lattices_draw(const lattices *lattices, const drawing *drawing, const matrix *view);

#endif
