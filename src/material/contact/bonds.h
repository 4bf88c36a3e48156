// The cells that a holder grips. Each is bonded by a spring that slips like friction.
#ifndef PALPA_SRC_MATERIAL_CONTACT_BONDS_H
#define PALPA_SRC_MATERIAL_CONTACT_BONDS_H

#include "material/contact/pairs.h"

// Adds a pair of the given kind, whose bonds together bear `newtons`. Gives its index.
palpa_result bonds_add(pairs *pairs, actor *actor, const tools *tools, collider *holder,
                       pair_kind kind, float newtons, uint32_t *index, palpa_error *error);
// Once the zones are loaded: sleeping cells need no bond to their own frame.
void bonds_drop_sleeping(pairs *pairs);
bool bonds_would_grip(const tools *tools, const collider *holder, const piece *piece);

#endif
