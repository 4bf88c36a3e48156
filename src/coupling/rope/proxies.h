// Taking a rope in the hand.
//
// Hands hold bodies. So a hand that closes on a rope is given a proxy: a small body, knotted to the
// rope there, that lasts as long as the hold. Strength, strain and teleports then need no changes.
#ifndef PALPA_SRC_COUPLING_ROPE_PROXIES_H
#define PALPA_SRC_COUPLING_ROPE_PROXIES_H

#include "coupling/rope/rope_coupling.h"

grab_source proxies_source(rope_coupling *coupling);
// Makes the hands on the rope let go, if the bits of their sides are set.
void proxies_release(const coupled_rope *coupled, interaction *interaction, uint32_t sides,
                     palpa_release_reason reason);

#endif
