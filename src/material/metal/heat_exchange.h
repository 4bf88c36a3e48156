// Heat that passes through a metal's surface: to the air, and to and from the bodies at it.
#ifndef PALPA_SRC_MATERIAL_METAL_HEAT_EXCHANGE_H
#define PALPA_SRC_MATERIAL_METAL_HEAT_EXCHANGE_H

#include "material/contact/tools.h"
#include "material/storage/piece.h"

// Whether a body that is hotter or colder than the room is near it.
bool heat_exchange_has_source(const piece *piece, const tools *tools);
// Changes the bricks' `held_temperatures`, and gives the most that any changed.
float heat_exchange(piece *piece, const tools *tools, float seconds);

#endif
