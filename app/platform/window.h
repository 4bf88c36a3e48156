// A window with an OpenGL 4.3 or OpenGL ES 3.1 context.
#ifndef PALPA_APP_PLATFORM_WINDOW_H
#define PALPA_APP_PLATFORM_WINDOW_H

#include <palpa/base.h>

#include <SDL.h>

// Starts zeroed.
typedef struct window {
    SDL_Window *frame;
    SDL_GLContext context;
} window;

// Whether a window can open here; if not, the error says why.
bool window_is_possible(palpa_error *error);
// It shrinks to fit the display. Close it even if this fails.
bool window_open(window *window, int width, int height, bool hidden, palpa_error *error);
void window_close(window *window);

#endif
