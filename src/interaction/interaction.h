// Every player's hands through a step, and what they hold.
#ifndef PALPA_SRC_INTERACTION_INTERACTION_H
#define PALPA_SRC_INTERACTION_INTERACTION_H

#include "base/hand_id.h"
#include "interaction/chooser.h"
#include "interaction/riders.h"

enum {
    most_grab_sources = 4
};

typedef struct interaction {
    hand_context context; // of the current or last step
    pool players;
    // Left then right, for each player in the order of joining.
    hand **hands;
    uint32_t hand_count, hand_capacity;
    // For the hands of players who bring no settings of their own.
    palpa_tracker_desc tracker;
    palpa_hooks tracker_hooks;

    grab_source sources[most_grab_sources];
    uint32_t source_count;
    const impacts *impacts;
    body_list scratch;
    rider_list riders;
    struct strap *straps;
    uint32_t strap_count, strap_capacity;
    struct hand_pair *pairs; // of hands that are near each other
    uint32_t pair_count, pair_capacity;
    struct bearer *bearers; // for carrying; there is room for every hand
    uint32_t bearer_capacity;
} interaction;

// It starts with one player. Call interaction_free after a failure too.
palpa_result interaction_init(interaction *interaction, bodies *bodies, event_queue *events,
                              const impacts *impacts, const palpa_tracker_desc *tracker);
void interaction_free(interaction *interaction);
void interaction_add_source(interaction *interaction, grab_source source);

// Finds each hand's target, and begins and ends holds.
palpa_result interaction_decide(interaction *interaction, double time, double seconds);
// Sets the drives, once mechanisms have steered the hands that hold them.
palpa_result interaction_drive(interaction *interaction);
// Once the engine has stepped: settles the fingers, and ends holds that are strained.
palpa_result interaction_end_step(interaction *interaction);
// Once the step's impacts have been reported.
void interaction_release_broken(interaction *interaction);
// Last in a step, when everything is where it will stay.
palpa_result interaction_update_hovers(interaction *interaction);

// Of the hands on a body, the one that has held it longest; null for none.
hand *interaction_first_holder(const interaction *interaction, palpa_body_id body);

static inline bool interaction_is_held(const interaction *interaction, palpa_body_id body)
{
    return interaction_first_holder(interaction, body) != NULL;
}

// Null if the id is stale.
hand *interaction_find_hand(const interaction *interaction, palpa_hand_id id);
// Whether any hand but `but`, which may be null, holds the rope or the piece.
bool interaction_is_target_held(const interaction *interaction, grab_target target,
                                const hand *but);

// Puts a body in the hand at the next step in which it is tracked. Body 0 withdraws the request.
void interaction_ask_to_grab(hand *hand, palpa_body_id body);
// Tells a hand that the piece of material in it has split or joined another.
void interaction_retarget(hand *hand, grab_target target);
// Tells a hand that the body in it has gone on a joint or come off one. It glides on from where it
// is.
void interaction_rehold(hand *hand, grab_target target);
// `options` must have been checked.
void interaction_set_options(interaction *interaction, hand *hand,
                             const palpa_hand_options *options);

// A proxy body goes with its last hold, so find it again after either of these.
void interaction_release(interaction *interaction, hand *hand, palpa_release_reason reason);
// Ends the holds on one body, by the sides whose bits are set.
void interaction_release_body(interaction *interaction, palpa_body_id body, uint32_t sides,
                              palpa_release_reason reason);

#endif
