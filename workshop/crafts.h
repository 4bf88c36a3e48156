// The stations where metal and wood are worked: their stock, their commands, and their keys.
//
// They share the studio's undo and its saved file, so a scene needs a studio to have them.
#ifndef PALPA_WORKSHOP_CRAFTS_H
#define PALPA_WORKSHOP_CRAFTS_H

#include "workshop/drawing.h"
#include "workshop/visitor.h"

typedef enum craft_command {
    craft_nothing,
    craft_undo,
    craft_redo,
    craft_restock,
    craft_toggle_vice,
} craft_command;

extern const drawing_hint craft_hints[];
extern const size_t craft_hint_count;

// Whether metal or wood starts there. `station` may be null.
bool station_is_craft(const scene *scene, const scene_station *station);
bool station_has_vice(const scene *scene, const scene_station *station);
// At the visitor's station. Whatever comes of it, they are told.
void craft_do(visitor *visitor, craft_command command);
// `key` is a lower-case letter.
craft_command craft_command_of_key(char key, bool with_shift);
// What to export: at a craft's station the lump that was last worked, or else the nearest; and
// anywhere else, all that is of the kind on the turntable.
piece_choice craft_choose_work(const struct studio *studio, const scene_station *station);

#endif
