// Which points of a lattice are inside a closed mesh, even one that is inside out, or is made of
// shells that overlap. The nearest triangle alone cannot say.
#ifndef PALPA_SRC_MATERIAL_WINDING_H
#define PALPA_SRC_MATERIAL_WINDING_H

#include "base/memory.h"

#include <palpa/shape.h>

// A line of the lattice along Z passes through a triangle.
typedef struct passage {
    uint64_t line;
    float z;
    int32_t turns; // how many times the mesh is wound round the points after it
} passage;

// Zero it to start.
typedef struct winding {
    passage *passages; // by line, then Z
    uint32_t count, capacity;
} winding;

// Lattice point (x, y, z) is at `origin` + `spacing` times that, in the mesh's frame, and no
// coordinate of the mesh is negative in the lattice. Refuses a mesh with large holes.
palpa_result winding_build(winding *winding, const palpa_shape *mesh, vec3 origin, float spacing,
                           const palpa_hooks *hooks, palpa_error *error);

typedef enum winding_answer {
    winding_outside,
    winding_unknown, // its line passes through a small hole
    winding_inside
} winding_answer;

winding_answer winding_at(const winding *winding, int x, int y, int z);

#endif
