// Faces that are buried between two fixed bodies, as where a counter lies on a cupboard.
//
// Each would push clay that strays there into the other, and between them they would spread it
// into a film that never rests. So only the face that looks up, or else along +Z or +X, pushes.
#ifndef PALPA_SRC_MATERIAL_CONTACT_BURIED_H
#define PALPA_SRC_MATERIAL_CONTACT_BURIED_H

#include "material/contact/pairs.h"

// `pair` is the newest, and is with a tool.
void buried_drop_touches(pairs *pairs, pair *pair, const tools *tools);

#endif
