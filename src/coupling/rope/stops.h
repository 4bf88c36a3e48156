// Stopping what runs into a rope.
//
// The rope steps after the engine, so a body has already gone past the rope that should have
// stopped it. A loose one is put back. A hand, or what it holds, is kept from going further.
#ifndef PALPA_SRC_COUPLING_ROPE_STOPS_H
#define PALPA_SRC_COUPLING_ROPE_STOPS_H

#include "coupling/rope/coupled_rope.h"

// Whether none of the others is within `reach` of a point of the body.
bool stops_has_room(const body *moved, const body_list *others, vec3 point, float reach);
// Gives a loose body as much of its nudge at once as cannot put it inside one of the others.
void stops_put_back(const coupled_rope *coupled, bodies *bodies, body *loose,
                    const body_list *others, nudge *nudge);
// Notes a hand or a held body that the rope pushed harder, in `seconds`, than a hand can push.
void stops_note(coupled_rope *coupled, const body *driven, const nudge *nudge, float seconds);
// Has the engine hold back those that were noted, for one step.
palpa_result stops_update(coupled_rope *coupled, bodies *bodies, float seconds);

#endif
