// A socket: one pose, and the parts that fit it.
#ifndef PALPA_SRC_SCAFFOLD_SOCKET_H
#define PALPA_SRC_SCAFFOLD_SOCKET_H

#include "scaffold/block.h"

typedef struct block_socket {
    palpa_socket_id id;
    palpa_socket_desc desc; // its `pose` is in the base's frame, and it owns `accepts`
    palpa_pose base_pose;   // as last seen
    uint64_t occupant;      // a block's id, or 0
} block_socket;

static inline block_socket *socket_find(const site *site, palpa_socket_id id)
{
    return pool_find(&site->sockets, id.value);
}

// `desc` must have been checked, and its parts enrolled. A null `base` is the world.
palpa_result socket_add(site *site, const palpa_socket_desc *desc, const body *base,
                        block_socket **added);
void socket_remove(site *site, block_socket *socket);
// Removes it if its base has gone.
void socket_follow_base(site *site, block_socket *socket);

// Where it will be in so many seconds.
palpa_pose socket_pose(const site *site, const block_socket *socket, float seconds);
// As grid_place, for a part.
bool socket_place(const site *site, const block_socket *socket, const body *part,
                  const placement *current, placement *nearest);

#endif
