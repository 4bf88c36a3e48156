// Players joining, leaving and jumping from place to place.
#ifndef PALPA_SRC_INTERACTION_PLAYERS_H
#define PALPA_SRC_INTERACTION_PLAYERS_H

#include "hand/player_motion.h"
#include "interaction/interaction.h"

typedef struct player {
    palpa_player_id id;
    player_motion motion;
    hand *hands[PALPA_SIDE_COUNT];
} player;

palpa_result players_add(interaction *interaction, player_space space,
                         const palpa_tracker_desc *tracker, player **added);
// Lets go of nothing: release the hands first if the world goes on.
void players_remove(interaction *interaction, player *player);

static inline player *players_find(const interaction *interaction, palpa_player_id id)
{
    return pool_find(&interaction->players, id.value);
}

static inline uint32_t players_count(const interaction *interaction)
{
    return interaction->hand_count / PALPA_SIDE_COUNT;
}

// In the order of joining.
player *players_at(const interaction *interaction, uint32_t index);

palpa_result players_teleport(interaction *interaction, player *player, player_space space);
void players_recentre(player *player, palpa_pose origin);
// Before anything else in a step: carries hands to their first samples after a recentre.
palpa_result players_prepare_step(interaction *interaction);

#endif
