// The stations where metal and wood are worked: their stock, their commands, and their keys.
#ifndef PALPA_WORKSHOP_STUDIO_CRAFTS_H
#define PALPA_WORKSHOP_STUDIO_CRAFTS_H

#include "workshop/stage/local_player.h"

typedef enum craft_command {
    craft_nothing,
    craft_undo,
    craft_redo,
    craft_restock,
    craft_toggle_vice,
} craft_command;

// Whether metal or wood starts there. `station` may be null.
bool station_is_craft(const scene *scene, const scene_station *station);
bool station_has_vice(const scene *scene, const scene_station *station);
// At the player's station. Whatever comes of it, they are told.
void craft_do(local_player *local_player, craft_command command);
// `key` is a lower-case letter.
craft_command craft_command_of_key(char key, bool with_shift);

#endif
