// The triangles of marching cubes, worked out rather than tabulated.
//
// Corner bits 0, 1 and 2 are X, Y and Z. Edge 8 a + c runs along axis a from corner c. On a face
// whose inside corners are diagonal, they are kept apart; the cube next door then agrees, so the
// surface is closed, and it parts exactly where the samples stop being joined along the axes.
#ifndef PALPA_SRC_MATERIAL_SURFACE_CUBE_CASES_H
#define PALPA_SRC_MATERIAL_SURFACE_CUBE_CASES_H

#include <stdint.h>

enum {
    most_cube_triangles = 5
};

typedef struct cube_case {
    uint8_t triangle_count;
    uint8_t edges[most_cube_triangles][3];
} cube_case;

// By the set of corners that are inside.
typedef struct cube_cases {
    cube_case cases[256];
    uint8_t bit_counts[256];
} cube_cases;

void cube_cases_init(cube_cases *cases);

#endif
