// What follows from a stride's contacts: impulses for the bodies, impacts, bounces and joins.
#ifndef PALPA_SRC_MATERIAL_CONTACT_ENCOUNTERS_H
#define PALPA_SRC_MATERIAL_CONTACT_ENCOUNTERS_H

#include "material/contact/pairs.h"

// Two pieces that are being pressed together.
typedef struct seam {
    palpa_piece_id smaller, larger;
    float seconds; // for how long
    bool is_pressed;
} seam;

// Zero it, then set `hooks`.
typedef struct encounters {
    const palpa_hooks *hooks;
    seam *seams;
    uint32_t seam_count, seam_capacity;
} encounters;

// Gives the pair's body what the piece got from it.
void encounters_repay(const pair *pair);
// After the substeps, and before the pieces move.
palpa_result encounters_note(encounters *encounters, const pairs *pairs, vec3 gravity,
                             float seconds, palpa_error *error);
// Takes a seam that has been pressed for long enough; false when there is none.
bool encounters_take_join(encounters *encounters, seam *taken);

#endif
