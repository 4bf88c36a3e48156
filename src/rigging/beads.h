// Taking a rope in the hand.
//
// Hands hold bodies. So a hand that closes on a rope is given a bead: a small body, knotted to the
// rope there, that lasts as long as the hold. Strength, strain and teleports then need no changes.
#ifndef PALPA_SRC_RIGGING_BEADS_H
#define PALPA_SRC_RIGGING_BEADS_H

#include "hand/hands.h"
#include "rigging/line.h"

// Gives an empty hand that is closing on the rope a bead on it.
palpa_result beads_offer(line *line, hands *hands);
// Removes the beads that no hand holds any more, or with `even_held` all of them.
void beads_clear(line *line, hands *hands, bool even_held);

#endif
