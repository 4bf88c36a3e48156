// Hands as a rope sees them: a capsule for each bone, which the rope cannot move.
//
// A rope passes through a hand that holds it or anything tied to it, since the fingers know nothing
// of its links. It goes on doing so after the hand lets go, until the two are clear.
#ifndef PALPA_SRC_COUPLING_ROPE_ROPE_HANDS_H
#define PALPA_SRC_COUPLING_ROPE_ROPE_HANDS_H

#include "coupling/rope/coupled_rope.h"
#include "interaction/interaction.h"

// Lists the bones of the hands that the rope may meet in this step, and returns how many there are.
// `seen` needs room for those of every hand.
uint32_t rope_hands_see(coupled_rope *coupled, const interaction *interaction,
                        palpa_rope_body *seen);
// Adds a nudge for each hand that the rope pushed. The list needs room for every hand.
void rope_hands_note_nudges(coupled_rope *coupled, bodies *bodies, const palpa_rope_body *seen,
                            uint32_t count);

#endif
