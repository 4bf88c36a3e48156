// Points spread evenly over a mesh's surface.
#ifndef PALPA_IO_MESH_MESH_SAMPLES_H
#define PALPA_IO_MESH_MESH_SAMPLES_H

#include <palpa/shape.h>

typedef struct mesh_sample {
    palpa_vec3 point;
    float weights[3]; // of the triangle's corners
    float area;       // that it stands for
} mesh_sample;

// Visits points that are at most about `step` apart: at least one, unless it has no area.
void triangle_sample(const palpa_vec3 corners[3], float step,
                     void (*visit)(void *context, const mesh_sample *sample), void *context);
float mesh_area(const palpa_shape *mesh);

#endif
