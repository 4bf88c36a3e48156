// The scene's players on a stage: their paths, their actions, and the samples played to their
// hands.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_PLAYERS_H
#define PALPA_WORKSHOP_STAGE_STAGE_PLAYERS_H

#include "workshop/stage/props.h"

// A time written as 0.1 is meant to fall on the step that ends at 9 / 90.
static const double stage_rounding_seconds = 1e-9;

typedef struct playback {
    const palpa_hand_sample *samples;
    size_t count, played;
} playback;

// Zero it to start.
typedef struct stage_players {
    const props *props;
    playback hands[most_hands];           // by number
    palpa_pose path_frames[most_players]; // a teleport carries the rest of a player's path with it
    snapshot_player *shown;               // all but the first
} stage_players;

// Puts each player where the scene starts them. The props need not be built yet.
bool stage_players_build(stage_players *players, const props *props, palpa_error *error);
// Gives each hand its settings, and the body that it starts with, once the props are built.
bool stage_players_set_up_hands(const stage_players *players, palpa_error *error);
void stage_players_free(stage_players *players);

palpa_result stage_players_teleport(stage_players *players, size_t player, palpa_pose origin,
                                    float scale);
// For a teleport, a grab or a release.
palpa_result stage_players_act(stage_players *players, const scene_action *action);
// These two come before the step that ends at `time`.
palpa_result stage_players_follow_paths(const stage_players *players, double time);
bool stage_players_play_samples(stage_players *players, double time, palpa_error *error);
// Fills in the snapshot's players and hands, and names the players in its events.
void stage_players_describe(stage_players *players, snapshot *now, snapshot_event *events);

#endif
