// How brightly a thing glows while any player's hand is about to take it.
#ifndef PALPA_WORKSHOP_DRAW_HOVER_GLOW_H
#define PALPA_WORKSHOP_DRAW_HOVER_GLOW_H

#include "workshop/model/snapshot.h"

// Each is from 0 to 1, and 0 for something that is already held.
float hover_glow_of_body(const snapshot *now, const snapshot_body *body);
float hover_glow_of_rope(const snapshot *now, palpa_rope_id rope);
float hover_glow_of_piece(const snapshot *now, palpa_piece_id piece);

#endif
