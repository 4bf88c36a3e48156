// A scene's players, and the settings of their hands.
#ifndef PALPA_IO_SCENE_SCENE_PLAYER_H
#define PALPA_IO_SCENE_SCENE_PLAYER_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

static const number_range player_scale = {0.01, 100, "a number from 0.01 to 100"};

// Reads "player", "hands" and "players", and maps each name in `names` to its player's index.
bool scene_read_players(json_place root, json_t *names, scene *into);
void scene_free_players(scene *scene);
// False if no player has that name.
bool scene_find_player(const scene *scene, const char *name, size_t *index);

#endif
