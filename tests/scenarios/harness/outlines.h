// Where a thing's surface is, for measuring one thing against another without the library's own
// geometry.
#ifndef PALPA_TESTS_SCENARIOS_OUTLINES_H
#define PALPA_TESTS_SCENARIOS_OUTLINES_H

#include "scenarios/harness/hand_gaps.h"

enum {
    most_outline_boxes = 3,
    most_outline_capsules = 24,
    most_outline_probes = 8192
};
// Gaps wider than this are not measured.
static const float outline_range_metres = 0.005F;

typedef struct outline_box {
    palpa_pose pose;
    vec3 size;
} outline_box;

// A ball that reaches the surface from within, or a point on the surface.
typedef struct outline_probe {
    vec3 point;
    float radius;
    vec3 normal; // only of a piece's vertex
} outline_probe;

// Boxes and capsules, or else the vertices of pieces.
typedef struct outline {
    outline_box boxes[most_outline_boxes];
    skin_bone capsules[most_outline_capsules];
    outline_probe probes[most_outline_probes];
    int box_count, capsule_count, probe_count;
    palpa_bounds bounds;
} outline;

void outline_clear(outline *outline);
void outline_add_box(outline *outline, outline_box box);
void outline_add_capsule(outline *outline, skin_bone capsule);
void outline_add_piece(outline *outline, const palpa_piece_state *piece);

// The narrowest gap; negative if they overlap.
float outline_gap(const outline *first, const outline *second);
// The height of its highest part within a rectangle that lies level around `middle`.
float outline_top(const outline *outline, palpa_pose middle, vec3 size);

#endif
