// An item: a body's keys in a file of their own, which scenes share.
#ifndef PALPA_IO_SCENE_SCENE_ITEM_H
#define PALPA_IO_SCENE_SCENE_ITEM_H

#include "io/scene/json_place.h"

#include <limits.h>

typedef struct scene_item {
    char path[PATH_MAX];
    json_place root;
} scene_item;

// If `body` names an item, reads it and makes it the source of the keys that `body` lacks. `keys`
// are those that it may have. Close it whatever this returns.
bool scene_item_open(scene_item *item, json_place *body, const char *const *keys);
void scene_item_close(scene_item *item);

#endif
