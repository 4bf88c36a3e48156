// Hands that are near each other, and whether each pair collides.
//
// The engine stops one hand at another, and the fingers stop themselves. A pair passes through
// instead while it holds one body, while it overlaps too deeply to be pushed apart, and to come
// unhooked. It collides again once it is clear.
#ifndef PALPA_SRC_INTERACTION_HAND_PAIRS_H
#define PALPA_SRC_INTERACTION_HAND_PAIRS_H

#include "interaction/interaction.h"

// Once a step's holds are settled: tells the engine which pairs pass, and each hand which others
// its fingers may meet.
palpa_result hand_pairs_begin_step(interaction *interaction);
// Once the engine has stepped: tells each hand where those others are now.
void hand_pairs_end_step(interaction *interaction);
void hand_pairs_free(interaction *interaction);

// A hand that holds something and keeps `hand` from its target; null if there is none.
hand *hand_pairs_holder_in_the_way(const interaction *interaction, const hand *hand);
// Lets two hands that are near each other pass until they are clear.
void hand_pairs_let_pass(interaction *interaction, const hand *first, const hand *second);

#endif
