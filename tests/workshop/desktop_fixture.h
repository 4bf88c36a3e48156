// A person at a desk: a scene with the desktop's controls, the menu and an autosave, and no window.
#ifndef PALPA_TESTS_WORKSHOP_DESKTOP_FIXTURE_H
#define PALPA_TESTS_WORKSHOP_DESKTOP_FIXTURE_H

#include "workshop/desktop/desktop.h"
#include "workshop/saving/autosave.h"
#include "workshop/stage_fixture.h"

typedef struct sitting {
    theatre theatre;
    local_player local_player;
    menu menu;
    desktop desktop;
    autosave autosave;
} sitting;

// A file of scenes/, or the text of a scene.
void sitting_open(sitting *sitting, const char *scene);
void sitting_close(sitting *sitting);
void sitting_wait(sitting *sitting, double seconds);
// Points at a place in the world, with these buttons down.
void sitting_point(sitting *sitting, vec3 point, uint32_t buttons);
// Presses and lets go there, and waits.
void sitting_click(sitting *sitting, vec3 point, double seconds);
void sitting_key(sitting *sitting, uint32_t key, bool is_down);
// Taps each key in turn; a capital is typed with Shift.
void sitting_type(sitting *sitting, const char *keys);

// The first piece of one of the scene's materials.
palpa_piece_state sitting_piece(sitting *sitting, const char *name);
double sitting_mass(sitting *sitting, palpa_substance_kind kind);

#endif
