#include "support/made_mesh.h"

static const int rod_sides = 12;
static const int ball_sides = 24;
static const int ball_rings = 12;

void mesh_add_triangle(made_mesh *mesh, vec3 a, vec3 b, vec3 c)
{
    assert_true(mesh->count < most_made_triangles);
    vec3 *points = &mesh->points[3 * mesh->count++];
    points[0] = a;
    points[1] = b;
    points[2] = c;
}

void mesh_add_box(made_mesh *mesh, vec3 lower, vec3 upper)
{
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {0, 4, 6, 2}, {1, 3, 7, 5}, {2, 6, 7, 3}};
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3_make((i & 1 ? upper : lower).x, (i & 2 ? upper : lower).y,
                               (i & 4 ? upper : lower).z);
    for (int i = 0; i < 12; i++)
        mesh_add_triangle(mesh, corners[faces[i / 2][0]], corners[faces[i / 2][1 + i % 2]],
                          corners[faces[i / 2][2 + i % 2]]);
}

// Between two rings about an upright axis. Each ring is its radius in x, and its height in y.
static void add_band(made_mesh *mesh, vec3 origin, int sides, vec3 lower, vec3 upper)
{
    for (int side = 0; side < sides; side++) {
        vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            float angle = 2 * half_turn_radians * (float)((side + i % 2) % sides) / (float)sides;
            vec3 ring = i < 2 ? lower : upper;
            corners[i] =
                vec3_add(origin, vec3_make(ring.x * cosf(angle), ring.y, -ring.x * sinf(angle)));
        }
        if (lower.x > 0)
            mesh_add_triangle(mesh, corners[0], corners[1], corners[3]);
        if (upper.x > 0)
            mesh_add_triangle(mesh, corners[0], corners[3], corners[2]);
    }
}

void mesh_add_turned(made_mesh *mesh, const vec3 *profile, int point_count, int sides)
{
    for (int i = 1; i < point_count; i++)
        add_band(mesh, vec3_zero, sides, profile[i - 1], profile[i]);
}

void mesh_add_rod(made_mesh *mesh, vec3 foot, float radius, float height)
{
    const vec3 rings[] = {{0, 0, 0}, {radius, 0, 0}, {radius, height, 0}, {0, height, 0}};
    for (int i = 0; i < 3; i++)
        add_band(mesh, foot, rod_sides, rings[i], rings[i + 1]);
}

void mesh_add_ball(made_mesh *mesh, vec3 centre, float radius, float top)
{
    vec3 lower = {0, -radius, 0};
    for (int ring = 1; ring <= ball_rings; ring++) {
        float angle = acosf(-top) * (float)ring / (float)ball_rings;
        vec3 upper = {ring == ball_rings && top == 1 ? 0 : radius * sinf(angle),
                      -radius * cosf(angle), 0};
        add_band(mesh, centre, ball_sides, lower, upper);
        lower = upper;
    }
}

void mesh_turn_over(made_mesh *mesh, uint32_t first, uint32_t end)
{
    for (vec3 *points = &mesh->points[3 * first]; points < &mesh->points[3 * end]; points += 3) {
        vec3 second = points[1];
        points[1] = points[2];
        points[2] = second;
    }
}

void mesh_move(made_mesh *mesh, palpa_pose pose)
{
    for (uint32_t i = 0; i < 3 * mesh->count; i++)
        mesh->points[i] = pose_apply(pose, mesh->points[i]);
}

double mesh_volume_about(const made_mesh *mesh, vec3 apex)
{
    double volume = 0;
    for (const vec3 *points = mesh->points; points < &mesh->points[3 * mesh->count]; points += 3)
        volume += vec3_dot(vec3_sub(points[0], apex),
                           vec3_cross(vec3_sub(points[1], apex), vec3_sub(points[2], apex))) /
                  6;
    return volume;
}

palpa_shape *mesh_as_shape(const made_mesh *mesh)
{
    static palpa_triangle triangles[most_made_triangles];
    for (uint32_t i = 0; i < mesh->count; i++)
        triangles[i] = (palpa_triangle){{3 * i, 3 * i + 1, 3 * i + 2}};
    const palpa_shape_desc desc = {.size = sizeof desc,
                                   .kind = PALPA_SHAPE_MESH,
                                   .point_count = 3 * mesh->count,
                                   .triangle_count = mesh->count,
                                   .points = mesh->points,
                                   .triangles = triangles};
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    return shape;
}
