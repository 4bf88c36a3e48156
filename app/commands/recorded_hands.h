// The recordings that --hands names, and which of a scene's hands each of their tracks plays.
#ifndef PALPA_APP_COMMANDS_RECORDED_HANDS_H
#define PALPA_APP_COMMANDS_RECORDED_HANDS_H

#include "app/commands/command.h"
#include "io/recording/recording.h"
#include "workshop/model/scene.h"

// Zero it to start.
typedef struct recorded_hands {
    recording files[most_hands];
    const recording_track *tracks[most_hands]; // by number; null for a hand that nothing plays
    const char *paths[most_hands];             // of each track's file
    bool names_players; // whether a recording of all these hands needs the player column
} recorded_hands;

// Free it whatever this returns.
bool recorded_hands_read(recorded_hands *hands, const arguments *arguments, const scene *scene,
                         palpa_error *error);
void recorded_hands_free(recorded_hands *hands);
// What recording_write_sample takes as the player of the hand with that number.
const char *recorded_hands_player(const recorded_hands *hands, const scene *scene, size_t number);

#endif
