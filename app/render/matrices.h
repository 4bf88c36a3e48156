// View and projection matrices. cglm stays behind this header, because it has a vec3 of its own.
#ifndef PALPA_APP_RENDER_MATRICES_H
#define PALPA_APP_RENDER_MATRICES_H

#include <palpa/base.h>

typedef struct matrix {
    float columns[16];
} matrix;

// Radians from straight ahead, as in OpenXR: left and down are usually negative.
typedef struct view_angles {
    float left, right, up, down;
} view_angles;

// Both look along the pose's -Z.
matrix perspective_matrix(palpa_pose eye, view_angles angles, float near, float far);
// Takes in a box about the pose.
matrix parallel_matrix(palpa_pose centre, float half_width, float half_depth);
// The view, for points given in pixels on a page whose origin is at `pose`, with Y running down.
matrix page_matrix(const matrix *view, palpa_pose pose, float pixel_size);
// Whether any of the box may be in the view.
bool matrix_sees(const matrix *view, palpa_bounds bounds);

#endif
