// A scene that is being played live: what the window and the headset have in common.
#ifndef PALPA_APP_PLAYER_H
#define PALPA_APP_PLAYER_H

#include "app/headset.h"
#include "app/readings.h"
#include "app/session.h"
#include "app/sounds.h"
#include "app/window.h"
#include "workshop/desktop.h"
#include "workshop/painter.h"

// Starts zeroed.
typedef struct player {
    session session;
    window window;
    desktop desktop;
    renderer *renderer;
    warm_up warm_up;
    painter *painter;
    drawing drawing;
    sounds sounds;
    readings readings;
    headset *headset; // null in the window
    output_file *record;
    double display_time;
    char warning[384];     // that saves are failing
    double last_step_time; // infinite unless --seconds is given
} player;

// Each returns when the person has quit, or on a failure. The second also returns, with no
// headset any more, when the window should take over.
bool player_play_in_window(player *player, palpa_error *error);
bool player_play_in_headset(player *player, palpa_error *error);

// Those two are made of these.
bool player_start_desktop(player *player, scene_camera camera, palpa_error *error);
bool player_wants_to_end(const player *player);
// Takes the window's events, and acts on its keys.
bool player_take_keys(player *player, double seconds, palpa_error *error);
void player_give_sample(player *player, palpa_side side, const palpa_hand_sample *sample);
// Moves the display time on by a frame, or by less if steps are slow. Steps until it is covered,
// and answers the visitor's requests.
bool player_advance(player *player, double seconds, palpa_error *error);
// Once a frame, whether or not the world is paused.
void player_tend_autosave(player *player);
// Before it ends: takes the steps that the mouse's last strokes still need.
bool player_finish_strokes(player *player, palpa_error *error);
// Fills the drawing, whose camera must be set, and updates the sound.
bool player_show(player *player, palpa_pose head, double seconds, bool is_paused,
                 palpa_error *error);
// Adds the keys, the caption and the hand's plumb line. Fails only for lack of memory.
bool player_show_desktop(player *player);
// Does a slice of the warm-up, and fills the drawing with its progress, in front of `head`.
bool player_warm_up(player *player, palpa_pose head, palpa_error *error);

#endif
