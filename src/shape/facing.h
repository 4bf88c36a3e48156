// Which way each triangle of a mesh should face to agree with its neighbours.
#ifndef PALPA_SRC_SHAPE_FACING_H
#define PALPA_SRC_SHAPE_FACING_H

#include "shape/mesh.h"

typedef struct facing {
    uint32_t shell; // one triangle that stands for all that are joined to this by their edges
    int32_t sign;   // -1 if it is turned the wrong way, 0 if it repeats another, and otherwise 1
    // A bit for the edge that starts at each corner. A loose edge is not shared with just one
    // triangle that agrees. One of the rim is loose, and those that share it do not cancel.
    uint8_t loose_edges, rim_edges;
} facing;

// Writes one for each triangle. A shell keeps the way that most of its area faces. Corners that are
// at the same place count as one.
palpa_result facing_find(const mesh *mesh, facing *facings, const palpa_hooks *hooks,
                         palpa_error *error);

#endif
