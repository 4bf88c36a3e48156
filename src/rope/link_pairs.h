// Finding the pairs of links that could touch within a substep.
#ifndef PALPA_SRC_ROPE_LINK_PAIRS_H
#define PALPA_SRC_ROPE_LINK_PAIRS_H

#include "rope/rope.h"

// Where two segments are nearest, as a share of each. If they are parallel, the shares are kept as
// they are as far as possible.
void segments_nearest(const vec3 *a, const vec3 *b, float *a_share, float *b_share);

// Makes the group's crossings anew. One that was there before keeps its force.
void link_pairs_find(palpa_rope *first);
// Whether a link now moves farther than the last search allowed for.
bool link_pairs_are_stale(const palpa_rope *first);

#endif
