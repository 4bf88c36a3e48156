// Two depth maps, from the sun and from straight above, then one forward pass for each view.
#ifndef PALPA_APP_RENDER_PASSES_H
#define PALPA_APP_RENDER_PASSES_H

#include "app/render/canvas.h"
#include "app/render/gpu_meshes.h"
#include "app/render/pipeline_cache.h"

typedef struct passes {
    pipeline_cache *pipeline_cache;
    depth_map sun_map, sky_map;
    gpu_meshes meshes;
    GLuint empty_layout;
    // Of the frame in hand.
    const drawing *drawing;
    float lit_radius;
    matrix sun, sky;
} passes;

typedef struct viewpoint {
    palpa_vec3 eye;
    matrix view;
} viewpoint;

void passes_init(passes *passes, pipeline_cache *pipeline_cache);
void passes_free(passes *passes);
// Uploads the drawing and draws its shadows, for views this many pixels high; 0 for as before.
// Fails only for lack of memory.
bool passes_begin(passes *passes, const drawing *drawing, int height);
// These draw into the current canvas. The first clears it; ghosts come last, and spoil its depths.
void passes_draw_solids(passes *passes, const viewpoint *from);
void passes_draw_ghosts(passes *passes, const viewpoint *from);
// Draws a speck with a pipeline of any variant but the overlay. Fails only for lack of memory.
bool passes_rehearse(passes *passes, pipeline rehearsed);

#endif
