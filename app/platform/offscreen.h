// Graphics with no window and no display.
#ifndef PALPA_APP_PLATFORM_OFFSCREEN_H
#define PALPA_APP_PLATFORM_OFFSCREEN_H

#include <palpa/base.h>

// Starts zeroed.
typedef struct offscreen {
    void *display, *context;
} offscreen;

// Makes an OpenGL 4.3 context current, or else an OpenGL ES 3.1 one. Close it even if this fails.
bool offscreen_open(offscreen *offscreen, palpa_error *error);
void offscreen_close(offscreen *offscreen);

#endif
