#include "shape/inertia.h"

// A mesh is a sheet unless its volume is between these shares of that of its convex parts. Shells
// that overlap count twice in the mesh, and the parts of a thin wall are thicker than it is.
static const double least_solid_share = 0.02;
static const double most_solid_share = 2;
// It is a sheet too if its openings, seen from one side, are this share of its area.
static const float open_share_of_area = 0.02F;
static const double least_share_of_largest_moment = 1e-5;
enum {
    jacobi_sweeps = 6
};

// The integrals of (x, y, z, 1) times its transpose: second moments, first moments and volume.
typedef struct integrals {
    double of[4][4];
} integrals;

static void add_point(integrals *sum, vec3 point, double last, double weight)
{
    const double values[4] = {point.x, point.y, point.z, last};
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            sum->of[i][j] += weight * values[i] * values[j];
}

// Each triangle is the base of a tetrahedron whose apex is the middle of the mesh.
static void add_mesh(integrals *sum, const palpa_shape *shape, palpa_pose pose)
{
    const mesh *mesh = &shape->mesh;
    vec3 apex = pose_apply(pose, bounds_centre(shape->bounds));
    integrals own = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        double volume = vec3_dot(mesh_area_vector(mesh, i),
                                 vec3_sub(mesh_corner(mesh, i, 0), bounds_centre(shape->bounds))) /
                        3;
        vec3 total = apex;
        add_point(&own, apex, 1, volume / 20);
        for (int corner = 0; corner < 3; corner++) {
            vec3 point = pose_apply(pose, mesh_corner(mesh, i, corner));
            add_point(&own, point, 1, volume / 20);
            total = vec3_add(total, point);
        }
        add_point(&own, total, 4, volume / 20);
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            sum->of[i][j] += own.of[3][3] < 0 ? -own.of[i][j] : own.of[i][j];
}

// The mean square of each coordinate of a box or a round shape.
static vec3 mean_squares(const palpa_shape *shape)
{
    vec3 squares = vec3_scale(vec3_mul(shape->half_size, shape->half_size), 1.0F / 3);
    if (shape->kind == PALPA_SHAPE_BOX)
        return squares;
    float radius = shape->radius;
    float half = shape->half_size.y;
    float domes = shape->kind == PALPA_SHAPE_CYLINDER ? 0 : radius / (radius + 1.5F * half);
    float in_ball = radius * radius / 5;
    float across = float_lerp(radius * radius / 4, in_ball, domes);
    float along = float_lerp(squares.y, in_ball + half * half + 0.75F * half * radius, domes);
    return vec3_make(across, along, across);
}

static bool is_solid(const palpa_shape *shape, const palpa_shape *parts)
{
    vec3 opening = vec3_zero;
    float area = 0;
    for (uint32_t i = 0; i < shape->mesh.triangle_count; i++) {
        opening = vec3_add(opening, mesh_area_vector(&shape->mesh, i));
        area += vec3_length(mesh_area_vector(&shape->mesh, i));
    }
    double share = (double)palpa_shape_volume(shape) / palpa_shape_volume(parts);
    return vec3_length(opening) < open_share_of_area * area && share > least_solid_share &&
           share < most_solid_share;
}

static void add_shape(integrals *sum, const palpa_shape *shape, palpa_pose pose)
{
    const palpa_shape *parts = atomic_load(&shape->convex_parts);
    if (shape->kind == PALPA_SHAPE_COMPOUND) {
        for (uint32_t i = 0; i < shape->part_count; i++)
            add_shape(sum, shape->parts[i].shape, pose_mul(pose, shape->parts[i].pose));
    } else if (parts && !is_solid(shape, parts)) {
        add_shape(sum, parts, pose);
    } else if (shape->mesh.triangle_count) {
        add_mesh(sum, shape, pose);
    } else {
        const vec3 axes[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
        double volume = palpa_shape_volume(shape);
        add_point(sum, pose.position, 1, volume);
        for (int i = 0; i < 3; i++)
            add_point(sum, quat_rotate(pose.rotation, axes[i]), 0,
                      volume * vec3_component(mean_squares(shape), i));
    }
}

// The covariance of position along two directions.
static double spread(const integrals *sum, vec3 first, vec3 second)
{
    double volume = sum->of[3][3];
    double total = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            total += (sum->of[i][j] - sum->of[i][3] * sum->of[j][3] / volume) *
                     vec3_component(first, i) * vec3_component(second, j);
    return total / volume;
}

// Jacobi's method: each turn about one axis takes out the covariance of the other two.
static quat principal_axes(const integrals *sum)
{
    const vec3 units[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    quat axes = quat_identity;
    for (int turn = 0; turn < 3 * jacobi_sweeps; turn++) {
        vec3 first = quat_rotate(axes, units[(turn + 1) % 3]);
        vec3 second = quat_rotate(axes, units[(turn + 2) % 3]);
        double angle = atan2(2 * spread(sum, first, second),
                             spread(sum, first, first) - spread(sum, second, second)) /
                       2;
        axes = quat_normalize(quat_mul(axes, quat_from_axis_angle(units[turn % 3], (float)angle)));
    }
    return axes;
}

inertia shape_inertia(const palpa_shape *shape)
{
    // About its middle, so that a shape far from its origin loses no precision.
    vec3 middle = bounds_centre(shape->bounds);
    integrals sum = {0};
    add_shape(&sum, shape, pose_make(vec3_negate(middle), quat_identity));
    inertia found = {.axes = principal_axes(&sum)};
    const vec3 units[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    double squares[3];
    double largest = 0;
    found.centre = middle;
    for (int i = 0; i < 3; i++) {
        vec3 axis = quat_rotate(found.axes, units[i]);
        squares[i] = spread(&sum, axis, axis);
        largest = fmax(largest, squares[i]);
        found.centre =
            vec3_add_scaled(found.centre, units[i], (float)(sum.of[i][3] / sum.of[3][3]));
    }
    for (int i = 0; i < 3; i++)
        squares[i] = fmax(squares[i], least_share_of_largest_moment * largest);
    found.moments = vec3_make((float)(squares[1] + squares[2]), (float)(squares[0] + squares[2]),
                              (float)(squares[0] + squares[1]));
    return found;
}
