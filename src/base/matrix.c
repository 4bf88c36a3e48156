#include "base/matrix.h"

// Jacobi's method: each turn about one axis clears the product of the other two.
quat matrix_principal_axes(matrix tensor, vec3 *moments)
{
    const int sweeps = 4;
    const vec3 units[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    quat axes = quat_identity;
    for (int turn = 0; turn < 3 * sweeps; turn++) {
        vec3 first = quat_rotate(axes, units[(turn + 1) % 3]);
        vec3 second = quat_rotate(axes, units[(turn + 2) % 3]);
        vec3 image = matrix_apply(tensor, first);
        float difference = vec3_dot(first, image) - vec3_dot(second, matrix_apply(tensor, second));
        float doubled =
            atan2f(copysignf(2, difference) * vec3_dot(second, image), fabsf(difference));
        axes = quat_normalize(quat_mul(axes, quat_from_axis_angle(units[turn % 3], doubled / 2)));
    }
    matrix principal = matrix_rotated(tensor, quat_inverse(axes));
    *moments = vec3_make(principal.x.x, principal.y.y, principal.z.z);
    return axes;
}
