// The clay, metal and wood that a scene starts with, and where it is worked.
#ifndef PALPA_WORKSHOP_STUDIO_STOCK_H
#define PALPA_WORKSHOP_STUDIO_STOCK_H

#include "workshop/model/scene.h"

// Where work of one kind stands.
typedef struct stand {
    palpa_vec3 top; // its middle
    float radius;   // of a turntable; 0 for the place of the first stock
} stand;

// Bit `1U << kind` for each substance that the scene, or one station, has. A studio counts as clay.
unsigned stock_kinds(const scene *scene);
unsigned stock_kinds_at(const scene *scene, const scene_station *station);
// For a kind that the scene lacks, it gives another's. False if there is none at all.
bool stock_stand(const scene *scene, palpa_substance_kind kind, stand *stand);
// Adds again whatever started at the station, if nothing lies in its place. Counts what it added.
bool stock_renew(const scene *scene, const scene_station *station, palpa_material *material,
                 unsigned *count, palpa_error *error);
bool stock_has_room(const palpa_material *material, const palpa_lump_desc *stock);

#endif
