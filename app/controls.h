// Turns the mouse and the keyboard into a camera and the mouse hands' wishes.
#ifndef PALPA_APP_CONTROLS_H
#define PALPA_APP_CONTROLS_H

#include "workshop/menu.h"
#include "workshop/mouse_hand.h"

#include <SDL.h>

typedef struct controls {
    scene_camera camera;
    mouse_hand *hands[PALPA_SIDE_COUNT]; // null for one that the user does not move
    bool wants_to_quit, wants_to_restart;
    bool wants_to_roll;    // in this frame
    size_t wanted_station; // in this frame, from 1; 0 for none
    bool may_restart, shows_times;
    menu *menu;        // that takes clicks; may be null
    visitor *visitor;  // for the studio's tools and notices; null for none of that
    bool is_sculpting; // the mouse works the studio's tools, and not a hand
    bool wants_to_save, wants_to_export; // the sculpture; the program clears these

    // The rest is private.
    SDL_Window *window;
    mouse_wish wishes[PALPA_SIDE_COUNT];
    palpa_side side;
    const scene_station *craft; // the forge or the like that the camera looks at; or null
    bool is_at_studio, prefers_hand, is_pressing;
    char caption[scene_words_size];
    bool hand_called, orbiting, hints_hidden;
    float pointer_x, pointer_y; // shares of the window, from its top left
    bool tapped[SDL_NUM_SCANCODES];
} controls;

// `played` has bit `1U << side` for each hand that a recording moves. With any of those, the mouse
// hand keeps out of the way until it is called by a click. Fails only for lack of memory.
bool controls_init(controls *controls, SDL_Window *window, scene_camera camera, uint32_t played);
void controls_free(controls *controls);
// Takes the events of a frame that lasted `seconds`.
void controls_update(controls *controls, float seconds);
// Adds the keys' meanings and the hands' plumb lines. Fails only for lack of memory.
bool controls_draw(controls *controls, const snapshot *world, drawing *drawing);

#endif
