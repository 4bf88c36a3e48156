// A scene that is being played live: what the window and the headset have in common.
#ifndef PALPA_APP_PLAY_PLAY_LOOP_H
#define PALPA_APP_PLAY_PLAY_LOOP_H

#include "app/commands/session.h"
#include "app/platform/headset.h"
#include "app/platform/window.h"
#include "app/play/readings.h"
#include "app/play/sounds.h"
#include "workshop/desktop/desktop.h"
#include "workshop/draw/painter.h"

// Starts zeroed.
typedef struct play_loop {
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
} play_loop;

// Each returns when the person has quit, or on a failure. The second also returns, with no
// headset any more, when the window should take over.
bool play_loop_run_in_window(play_loop *loop, palpa_error *error);
bool play_loop_run_in_headset(play_loop *loop, palpa_error *error);

// Those two are made of these.
bool play_loop_start_desktop(play_loop *loop, scene_camera camera, palpa_error *error);
bool play_loop_wants_to_end(const play_loop *loop);
// Takes the window's events, and acts on its keys.
bool play_loop_take_keys(play_loop *loop, double seconds, palpa_error *error);
void play_loop_give_sample(play_loop *loop, palpa_side side, const palpa_hand_sample *sample);
// Moves the display time on by a frame, or by less if steps are slow. Steps until it is covered,
// and answers the player's requests.
bool play_loop_advance(play_loop *loop, double seconds, palpa_error *error);
// Once a frame, whether or not the world is paused.
void play_loop_tend_autosave(play_loop *loop);
// Before it ends: takes the steps that the mouse's last strokes still need.
bool play_loop_finish_strokes(play_loop *loop, palpa_error *error);
// Fills the drawing, whose camera must be set, and updates the sound.
bool play_loop_show(play_loop *loop, palpa_pose head, double seconds, bool is_paused,
                    palpa_error *error);
// Adds the keys, the caption and the hand's plumb line. Fails only for lack of memory.
bool play_loop_show_desktop(play_loop *loop);
// Does a slice of the warm-up, and fills the drawing with its progress, in front of `head`.
bool play_loop_warm_up(play_loop *loop, palpa_pose head, palpa_error *error);

#endif
