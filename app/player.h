// A scene that is being played live: what the window and the headset have in common.
#ifndef PALPA_APP_PLAYER_H
#define PALPA_APP_PLAYER_H

#include "app/controls.h"
#include "app/headset.h"
#include "app/readings.h"
#include "app/session.h"
#include "app/sounds.h"
#include "app/window.h"
#include "workshop/painter.h"

// Starts zeroed.
typedef struct player {
    session session;
    window window;
    controls controls;
    renderer *renderer;
    warm_up warm_up;
    painter *painter;
    drawing drawing;
    sounds sounds;
    readings readings;
    headset *headset; // null in the window
    output_file *record;
    double display_time;
    double last_step_time; // infinite unless --seconds is given
} player;

// Each returns when the person has quit, or on a failure. The second also returns, with no
// headset any more, when the window should take over.
bool player_play_in_window(player *player, palpa_error *error);
bool player_play_in_headset(player *player, palpa_error *error);

// Those two are made of these.
bool player_start_controls(player *player, scene_camera camera, bool has_mouse, palpa_error *error);
bool player_wants_to_end(const player *player);
// Takes the window's events, and acts on its keys.
bool player_take_keys(player *player, double seconds, palpa_error *error);
void player_give_sample(player *player, palpa_side side, const palpa_hand_sample *sample);
// Steps until the display time is covered, and answers the visitor's requests.
bool player_catch_up(player *player, palpa_error *error);
// Fills the drawing, whose camera must be set, and updates the sound.
bool player_show(player *player, palpa_pose head, double seconds, bool is_paused,
                 palpa_error *error);
// Does a slice of the warm-up, and fills the drawing with its progress, in front of `head`.
bool player_warm_up(player *player, palpa_pose head, palpa_error *error);

#endif
