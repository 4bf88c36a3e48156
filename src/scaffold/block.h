// A body that a scaffold or a socket can take: snapping it, holding it there, and freeing it.
#ifndef PALPA_SRC_SCAFFOLD_BLOCK_H
#define PALPA_SRC_SCAFFOLD_BLOCK_H

#include "body/drive.h"
#include "scaffold/grid.h"
#include "scaffold/site.h"

// A place in one scaffold, or in one socket, whose frame the rotation is then in.
typedef struct berth {
    palpa_scaffold_id scaffold;
    palpa_socket_id socket;
    placement placement;
} berth;

typedef struct block {
    uint64_t id;
    palpa_body_id body;
    footprint footprint; // empty for a part that only sockets take
    palpa_block_status status;
    berth berth;     // its own or its ghost's
    bool is_dropped; // by a grid that shrank; it is loose, and may return to `berth`
    bool is_held;
    bool is_in_hand;      // as this step begins, before `is_held` follows it
    bool ghost_has_risen; // its last move was upward
    drive spring;
    uint64_t loaded_in_step, changed_in_step;
    double changed_at; // when it was last snapped or freed
    float notches_then;
} block;

// Null for a body that is not a block, or for none.
block *block_of(const site *site, const body *body);
// Makes it one if it is not.
palpa_result block_enrol(site *site, body *body, block **enrolled);
void block_remove(site *site, block *block);

// Whether the berth still exists, and holds all of the block and no other.
bool block_has_room(site *site, const block *block, const berth *berth);
palpa_result block_snap(site *site, block *block, berth berth);
// Makes it loose, whatever it was.
void block_free(site *site, block *block);
// Sets a snapped block's spring for a step.
palpa_result block_pull(site *site, block *block);

// The berth must exist.
palpa_pose berth_pose(const site *site, const berth *berth);
float block_notches(const block *block, double time);

#endif
