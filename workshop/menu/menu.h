// The buttons that stand beside an upturned palm, in a scene that has stations. A fingertip of the
// other hand chooses one by resting on it, so that a hand passing through chooses nothing.
#ifndef PALPA_WORKSHOP_MENU_MENU_H
#define PALPA_WORKSHOP_MENU_MENU_H

#include "workshop/draw/drawing.h"
#include "workshop/menu/menu_entries.h"

// Starts zeroed.
typedef struct menu {
    bool is_open;
    palpa_side side;
    palpa_pose pose; // between the two lowest buttons, facing along +Z
    float scale;
    const menu_entry *entries[most_menu_entries];
    size_t entry_count;
    const menu_entry *touched;
    float progress; // toward choosing that one, 0 to 1
    bool is_spent;  // the finger has chosen, and must leave before it chooses again
    // A hand that a pointer moves chooses by a click alone, wherever its finger comes to rest.
    bool is_pointer[PALPA_SIDE_COUNT];
    const menu_entry *pointed, *clicked;
    bool has_chosen; // in the last step
} menu;

// Before each of the stage's steps.
bool menu_step(menu *menu, local_player *local_player, double seconds, palpa_error *error);
// Lights the button on a pointer's line of sight. Gives the line for the hand to follow, which is
// to one side if it would hide the buttons.
palpa_vec3 menu_point(menu *menu, palpa_vec3 eye, palpa_vec3 ray);
// Chooses the button on a pointer's line of sight, at the next step. False if there is none.
bool menu_click(menu *menu, palpa_vec3 eye, palpa_vec3 ray);
// Where the menu of a hand with this palm is, for someone who faces that way.
palpa_pose menu_pose(palpa_side side, palpa_vec3 palm, palpa_quat facing, float scale);
// The middle of a button.
palpa_vec3 menu_place(const menu *menu, size_t index);
// Fails only for lack of memory.
bool menu_draw(const menu *menu, const local_player *local_player, drawing *drawing);

#endif
