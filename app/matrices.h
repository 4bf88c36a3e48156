// View and projection matrices. cglm stays behind this header, because it has a vec3 of its own.
#ifndef PALPA_APP_MATRICES_H
#define PALPA_APP_MATRICES_H

#include <palpa/base.h>

typedef struct matrix {
    float columns[16];
} matrix;

// Both look along the pose's -Z.
matrix perspective_matrix(palpa_pose eye, float view_radians, float aspect, float near, float far);
// Takes in a box about the pose.
matrix parallel_matrix(palpa_pose centre, float half_width, float half_depth);

#endif
