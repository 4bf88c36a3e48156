// How many times a mesh is wound round a point: 1 inside a closed shell, 0 outside it, and a half
// across a hole. This is the generalised winding number, the sum of the triangles' solid angles.
// A branch of the mesh's tree that is far from the point counts as one dipole.
#ifndef PALPA_SRC_SHAPE_WINDING_H
#define PALPA_SRC_SHAPE_WINDING_H

#include "shape/facing.h"

// Above this, a point is inside. Beside a flat sheet the number comes as near to a half as rounding
// allows.
static const float inside_winding = 0.502F;

typedef struct dipole {
    vec3 centre;
    vec3 area_vector;
    float area, radius;
    bool has_rim;
} dipole;

// Zero it to start.
typedef struct winding {
    const mesh *mesh;
    facing *facings; // for each triangle
    dipole *dipoles; // for each node
} winding;

// Turns stray faces, and shells that are inside out, the right way. A shell that faces inward
// within another stays a hollow. Call winding_free after a failure too.
palpa_result winding_build(winding *winding, const palpa_shape *mesh, const palpa_hooks *hooks,
                           palpa_error *error);
void winding_free(winding *winding, const palpa_hooks *hooks);

// Right to about a tenth, and to a few thousandths where it is near a half.
float winding_at(const winding *winding, vec3 point);
// To the nearest edge of a hole; infinite for a closed mesh.
float winding_rim_distance(const winding *winding, vec3 point);

#endif
