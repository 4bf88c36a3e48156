// A second tree over a mesh, for finding the gap to a finger's bone a hundred times a step.
//
// Its boxes are turned to fit the surface, which makes them thin; and boxes and triangles come in
// fours, laid out so that a compiler tests each four with one run of vector instructions.
#ifndef PALPA_SRC_SHAPE_WIDE_TREE_H
#define PALPA_SRC_SHAPE_WIDE_TREE_H

#include "base/memory.h"

enum {
    wide_lanes = 4
};

typedef struct wide_vec3 {
    float x[wide_lanes], y[wide_lanes], z[wide_lanes];
} wide_vec3;

typedef struct wide_node {
    wide_vec3 axes[3];
    wide_vec3 centre, half_size;  // along those axes
    int32_t children[wide_lanes]; // a node, or ~leaf
    int child_count;
} wide_node;

// Spare lanes repeat the last triangle.
typedef struct wide_leaf {
    wide_vec3 corners[3];
    wide_vec3 normal;
} wide_leaf;

typedef struct wide_tree {
    wide_node *nodes;
    wide_leaf *leaves;
    uint32_t node_count, leaf_count;
} wide_tree;

static inline vec3 wide_lane(const wide_vec3 *wide, int lane)
{
    return vec3_make(wide->x[lane], wide->y[lane], wide->z[lane]);
}

static inline void wide_set_lane(wide_vec3 *wide, int lane, vec3 value)
{
    wide->x[lane] = value.x;
    wide->y[lane] = value.y;
    wide->z[lane] = value.z;
}

struct mesh;
// Groups triangles as the mesh's own tree does. Call wide_tree_free after a failure too.
palpa_result wide_tree_build(wide_tree *tree, const struct mesh *mesh, const palpa_hooks *hooks,
                             palpa_error *error);
void wide_tree_free(wide_tree *tree, const palpa_hooks *hooks);

#endif
