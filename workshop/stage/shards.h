// Cuts a shape into the convex pieces that it breaks into.
#ifndef PALPA_WORKSHOP_STAGE_SHARDS_H
#define PALPA_WORKSHOP_STAGE_SHARDS_H

#include <palpa/shape.h>

enum {
    most_shards = 16
};

typedef struct shard {
    palpa_shape *shape; // the caller's to release
    palpa_vec3 centre;  // where its origin was in the whole
    float share;        // of the whole's mass
} shard;

// The same seed gives the same pieces. A compound first parts where it was joined, and a mesh is
// cut as its convex hull. Returns how many there are: 0 if the shape has no volume to cut.
size_t shards_cut(const palpa_shape *whole, uint32_t seed, shard shards[most_shards]);

#endif
