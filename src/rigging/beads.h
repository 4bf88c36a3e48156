// Taking a rope in the hand.
//
// Hands hold bodies. So a hand that closes on a rope is given a bead: a small body, knotted to the
// rope there, that lasts as long as the hold. Strength, strain and teleports then need no changes.
#ifndef PALPA_SRC_RIGGING_BEADS_H
#define PALPA_SRC_RIGGING_BEADS_H

#include "rigging/rigging.h"

grab_source beads_source(rigging *rigging);
// Makes the hands on the rope let go, if the bits of their sides are set.
void beads_release(const line *line, interaction *interaction, uint32_t sides,
                   palpa_release_reason reason);

#endif
