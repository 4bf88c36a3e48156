// A drawing's surfaces, kept on the graphics card from frame to frame.
#ifndef PALPA_APP_RENDER_GPU_MESHES_H
#define PALPA_APP_RENDER_GPU_MESHES_H

#include "app/render/matrices.h"
#include "app/render/pipeline.h"
#include "workshop/draw/drawing.h"

// Starts zeroed.
typedef struct gpu_meshes {
    struct gpu_mesh *meshes; // one for each item
    size_t count, capacity;
} gpu_meshes;

vertex_layout surface_layout(const surface *surface);
// Uploads what has changed. Fails only for lack of memory.
bool gpu_meshes_update(gpu_meshes *meshes, const drawing *drawing);
// False only if none of the item can be in the view.
bool gpu_meshes_in_view(const gpu_meshes *meshes, size_t item, const matrix *view);
void gpu_meshes_draw(const gpu_meshes *meshes, size_t item);
void gpu_meshes_free(gpu_meshes *meshes);

#endif
