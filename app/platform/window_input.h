// Gives the window's mouse and keyboard to the desktop.
#ifndef PALPA_APP_PLATFORM_WINDOW_INPUT_H
#define PALPA_APP_PLATFORM_WINDOW_INPUT_H

#include "workshop/desktop/desktop.h"

#include <SDL.h>

// Points at where the mouse already is, if it is over the window.
void window_input_start(SDL_Window *window, desktop *desktop);
// Takes all the events that are waiting.
void window_input_poll(SDL_Window *window, desktop *desktop);

#endif
