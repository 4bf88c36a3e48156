// Fresh metal and wood, where the scene first put it.
#ifndef PALPA_WORKSHOP_STOCK_H
#define PALPA_WORKSHOP_STOCK_H

#include "io/scene.h"

// Adds again whatever started at the station, if nothing lies in its place. Counts what it added.
bool stock_renew(const scene *scene, const scene_station *station, palpa_material *material,
                 unsigned *count, palpa_error *error);
// Adds the scene's metal if the material has none, and likewise its wood.
bool stock_supply_missing(const scene *scene, palpa_material *material, palpa_error *error);

#endif
