// Something to draw on: an anti-aliased picture, or a map of depths for shadows.
#ifndef PALPA_APP_RENDER_CANVAS_H
#define PALPA_APP_RENDER_CANVAS_H

#include "io/media/picture.h"

#include <epoxy/gl.h>

// Starts zeroed.
typedef struct canvas {
    int width, height;
    GLuint framebuffers[3];  // with many samples a pixel, with one, and for others' textures
    GLuint renderbuffers[3]; // colour and depth of the first, and colour of the second
    uint8_t *read_back;
} canvas;

// Makes the canvas current, at this size.
bool canvas_begin(canvas *canvas, int width, int height, palpa_error *error);
// Averages the samples. Whatever is drawn after this is not anti-aliased.
void canvas_resolve(const canvas *canvas);
// Valid until the canvas is next used.
bool canvas_read(canvas *canvas, picture *read, palpa_error *error);
// Copies it to the window, stretched to this size.
void canvas_show(const canvas *canvas, int width, int height);
// The same, cut down to the window's shape.
void canvas_show_middle(const canvas *canvas, int width, int height);
// Copies its bytes as they are, so an sRGB texture gets the colours that a window shows.
void canvas_copy_to_texture(const canvas *canvas, GLuint texture);
void canvas_free(canvas *canvas);

typedef struct depth_map {
    int size;
    GLuint framebuffer, texture;
} depth_map;

depth_map depth_map_make(int size);
// Makes it current and clears it.
void depth_map_begin(const depth_map *map);
void depth_map_free(depth_map *map);

#endif
