// A display of the test's own, and real mouse and key events on it, from xdotool.
#ifndef PALPA_TESTS_APP_DISPLAY_H
#define PALPA_TESTS_APP_DISPLAY_H

#include "app/process.h"
#include "workshop/model/scene.h"

// The programs that are started next use it. False if Xvfb or xdotool is missing.
bool display_start(process *display);
// A group's set-up: a scratch folder, and no headset or speakers.
int display_set_up(void **state);

void send_event(const char *action, const char *what);
// At a place in the world, as a window that fills the display shows it.
void display_point_at(scene_camera camera, vec3 point);
// Of the program whose trace is being watched.
vec3 traced_joint(const char *hand, palpa_joint which);
// Turns the right palm up, and gives the mouse to the left hand.
void display_open_menu(void);
// For a station that faces along -Z.
void display_click_menu(scene_camera camera, size_t button);

#endif
