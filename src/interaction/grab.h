// Deciding, from the tracked hands, when a hold begins and when it ends.
#ifndef PALPA_SRC_INTERACTION_GRAB_H
#define PALPA_SRC_INTERACTION_GRAB_H

#include "interaction/interaction.h"

palpa_result grab_decide(interaction *interaction, hand *hand);
// Takes a body that a player's two empty hands press between them.
palpa_result grab_between_palms(interaction *interaction, hand *left, hand *right);

#endif
