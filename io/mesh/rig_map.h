// Bones named for joints by someone who knows: the user's map, or a VRM file's own.
#ifndef PALPA_IO_MESH_RIG_MAP_H
#define PALPA_IO_MESH_RIG_MAP_H

#include <palpa/skeleton.h>

#include <jansson.h>

typedef struct rig_map {
    const char *names[PALPA_SIDE_COUNT][PALPA_JOINT_COUNT]; // null where it does not say
    json_t *user;                                           // which owns the names that it gave
} rig_map;

// A finger of which this names any joint replaces the one that was there.
bool rig_map_read_user(rig_map *map, const char *path, palpa_error *error);
void rig_map_free(rig_map *map);

#endif
