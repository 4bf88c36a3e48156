// Both hands and their player, through a step.
#ifndef PALPA_SRC_HAND_HANDS_H
#define PALPA_SRC_HAND_HANDS_H

#include "hand/hand.h"

typedef struct hands {
    hand sides[PALPA_SIDE_COUNT];
    player player;
    hand_context context; // of the current or last step
    body_list scratch;
} hands;

// Call hands_free after a failure too.
palpa_result hands_init(hands *hands, bodies *bodies, event_queue *events,
                        const palpa_tracker_desc *tracker);
void hands_free(hands *hands);

// Before anything else in a step: carries hands to their first samples after a recentre.
void hands_prepare_step(hands *hands);
palpa_result hands_begin_step(hands *hands, double time, double seconds);
palpa_result hands_end_step(hands *hands);

void hands_release(hands *hands, palpa_side side, palpa_release_reason reason);
// Ends the holds on one body, by the sides whose bits are set.
void hands_release_body(hands *hands, palpa_body_id body, uint32_t sides,
                        palpa_release_reason reason);
void hands_teleport(hands *hands, player_space space);
void hands_recentre(hands *hands, palpa_pose origin);

#endif
