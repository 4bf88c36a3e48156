// Several players in one world. Each has an origin, a scale and two hands, and any number of hands
// can hold one thing.
//
// A world starts with one player, whom the calls of palpa/hand.h act on. The calls here do the same
// for any hand or player, by id.
#ifndef PALPA_PLAYER_H
#define PALPA_PLAYER_H

#include <palpa/hand.h>

typedef struct palpa_player_desc {
    uint32_t size;
    palpa_pose origin; // where the player's tracking space is in the world
    float scale;       // 0.01 to 100; default 1
    // The settings of both hands' trackers; null for the world's. A remote player's samples may
    // need other settings.
    const palpa_tracker_desc *tracker;
} palpa_player_desc;

PALPA_API void palpa_player_desc_init(palpa_player_desc *desc, size_t size);
// Adds a player with two hands, which appear at their first samples. `player` may be null.
// palpa_player_get_state gives the hands' ids.
PALPA_API palpa_result palpa_world_add_player(palpa_world *world, const palpa_player_desc *desc,
                                              palpa_player_id *player);
// Removes a player, whose hands let go and leave the engine. The first player cannot be removed.
PALPA_API palpa_result palpa_world_remove_player(palpa_world *world, palpa_player_id player);
// Returns the number of players: at least 1, or 0 for null.
PALPA_API uint32_t palpa_world_player_count(const palpa_world *world);
// Returns a player's id. Players are listed in the order in which they were added. An index past
// the last gives id 0.
PALPA_API palpa_player_id palpa_world_player_at(const palpa_world *world, uint32_t index);

// As palpa_world_get_player.
PALPA_API palpa_result palpa_player_get_state(palpa_world *world, palpa_player_id player,
                                              palpa_player_state *state, size_t size);
// As palpa_world_move_player.
PALPA_API palpa_result palpa_player_move(palpa_world *world, palpa_player_id player,
                                         palpa_pose origin, double time);
// As palpa_world_teleport_player. The player lets go of what another player also holds.
PALPA_API palpa_result palpa_player_teleport(palpa_world *world, palpa_player_id player,
                                             palpa_pose origin, float scale);
// As palpa_world_turn_player.
PALPA_API palpa_result palpa_player_turn(palpa_world *world, palpa_player_id player,
                                         palpa_vec3 pivot, float radians);
// As palpa_world_recentre_player.
PALPA_API palpa_result palpa_player_recentre(palpa_world *world, palpa_player_id player,
                                             palpa_pose origin);

// As palpa_world_set_hand. The sample is in the tracking space of the hand's own player.
PALPA_API palpa_result palpa_hand_set_sample(palpa_world *world, palpa_hand_id hand,
                                             const palpa_hand_sample *sample);
// As palpa_world_get_hand.
PALPA_API palpa_result palpa_hand_get_state(palpa_world *world, palpa_hand_id hand,
                                            palpa_hand_state *state, size_t size);
// As palpa_world_hand_tracker. A stale id gives null.
PALPA_API const palpa_tracker *palpa_hand_get_tracker(const palpa_world *world, palpa_hand_id hand);
// As palpa_world_get_hand_options.
PALPA_API palpa_result palpa_hand_get_options(palpa_world *world, palpa_hand_id hand,
                                              palpa_hand_options *options, size_t size);
// As palpa_world_set_hand_options.
PALPA_API palpa_result palpa_hand_set_options(palpa_world *world, palpa_hand_id hand,
                                              const palpa_hand_options *options);
// As palpa_world_set_hand_proportions.
PALPA_API palpa_result palpa_hand_set_proportions(palpa_world *world, palpa_hand_id hand,
                                                  const palpa_hand_pose *proportions);
// As palpa_world_grab.
PALPA_API palpa_result palpa_hand_grab(palpa_world *world, palpa_hand_id hand, palpa_body_id body);
// As palpa_world_release.
PALPA_API palpa_result palpa_hand_release(palpa_world *world, palpa_hand_id hand);

#endif
