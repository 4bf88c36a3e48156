// Which parts of a piece hang together: samples inside its surface, joined along the axes.
#ifndef PALPA_SRC_MATERIAL_SURFACE_PARTS_H
#define PALPA_SRC_MATERIAL_SURFACE_PARTS_H

#include "material/storage/piece.h"

// One brick's part. The root of each group speaks for all of it.
typedef struct part {
    uint32_t root;
    uint32_t samples;
    piece *piece; // for whoever splits it
} part;

// Zero it to start.
typedef struct parts {
    part *items;
    uint32_t count, capacity;
    uint32_t group_count, largest;
} parts;

void parts_find_in_brick(brick *brick);
// Groups the bricks' parts, so that each one's `root` is its group's.
palpa_result parts_group(parts *parts, piece *piece, palpa_error *error);
// The root of the group with the inside sample that is nearest to a point of a brick, or null if
// there is none within `range`, which is at most a brick.
part *parts_nearest(const parts *parts, const brick *brick, vec3 point, int range);

#endif
