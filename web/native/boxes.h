// Convex parts that Rapier can collide.
//
// Rapier's contacts with a hull whose faces are under about 3 cm across are wrong one time in
// three, by up to the hull's size, so that a marble sinks into a mug and stacked bowls fly apart.
// Its contacts between boxes, and between a box and a ball, are exact at any size.
#ifndef PALPA_WEB_BOXES_H
#define PALPA_WEB_BOXES_H

#include <palpa/shape.h>

// A palpa_decomposer. It covers the surface of V-HACD's parts with boxes that overlap.
palpa_result decompose_into_boxes(const palpa_shape *mesh, palpa_shape **convex,
                                  palpa_error *error);

#endif
