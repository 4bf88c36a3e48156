#include "grasp/solids.h"

#include <stdlib.h>

enum {
    ring_segments = 100,
    tube_segments = 50
};

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static float corner_distance(float across, float along)
{
    return across > 0 && along > 0 ? length_of(across, along) : float_max(across, along);
}

static float box_distance(vec3 half, vec3 p)
{
    return corner_distance(corner_distance(fabsf(p.x) - half.x, fabsf(p.z) - half.z),
                           fabsf(p.y) - half.y);
}

static float hexagon_distance(float apothem, float x, float z)
{
    const float sector = half_turn_radians / 3;
    float angle = remainderf(atan2f(z, x), sector);
    float out = length_of(x, z) * cosf(angle) - apothem;
    float past_corner = length_of(x, z) * fabsf(sinf(angle)) - apothem * tanf(sector / 2);
    return past_corner > 0 ? length_of(out, past_corner) : out;
}

float solid_distance(const solid *solid, vec3 point)
{
    vec3 p = pose_unapply(solid->pose, point);
    vec3 size = solid->size;
    float radial = length_of(p.x, p.z);
    float rod = corner_distance(radial - size.x, fabsf(p.y) - size.y);
    switch (solid->kind) {
    case solid_sphere:
        return vec3_length(p) - size.x;
    case solid_box:
        return box_distance(size, p);
    case solid_capsule:
        return length_of(radial, fmaxf(fabsf(p.y) - size.y, 0)) - size.x;
    case solid_prism:
        return corner_distance(hexagon_distance(size.x, p.x, p.z), fabsf(p.y) - size.y);
    case solid_ring:
        return length_of(radial - size.y, p.y) - size.x;
    case solid_hammer:
        p.y -= size.y;
        return fminf(rod, box_distance(vec3_make(2 * size.z, size.z, size.z), p));
    default:
        return rod;
    }
}

static palpa_shape *shape_of_points(const vec3 *points, uint32_t point_count,
                                    const palpa_triangle *triangles, uint32_t triangle_count)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = triangles ? PALPA_SHAPE_MESH : PALPA_SHAPE_HULL;
    desc.points = points;
    desc.point_count = point_count;
    desc.triangles = triangles;
    desc.triangle_count = triangle_count;
    palpa_shape *shape = NULL;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    return shape;
}

static palpa_shape *prism_shape(vec3 size)
{
    vec3 points[12];
    for (int i = 0; i < 12; i++) {
        float angle = ((float)(i % 6) + 0.5F) * half_turn_radians / 3;
        float radius = size.x / cosf(half_turn_radians / 6);
        points[i] = vec3_make(radius * cosf(angle), i < 6 ? size.y : -size.y, radius * sinf(angle));
    }
    return shape_of_points(points, 12, NULL, 0);
}

static uint32_t ring_point(uint32_t around, uint32_t tube)
{
    return around % ring_segments * tube_segments + tube % tube_segments;
}

static palpa_shape *ring_shape(vec3 size)
{
    static vec3 points[ring_segments * tube_segments];
    static palpa_triangle triangles[2 * ring_segments * tube_segments];
    for (uint32_t i = 0; i < ring_segments; i++) {
        for (uint32_t j = 0; j < tube_segments; j++) {
            float around = 2 * half_turn_radians * (float)i / ring_segments;
            float tube = 2 * half_turn_radians * (float)j / tube_segments;
            float radial = size.y + size.x * cosf(tube);
            uint32_t here = ring_point(i, j);
            uint32_t opposite = ring_point(i + 1, j + 1);
            points[here] =
                vec3_make(radial * cosf(around), size.x * sinf(tube), radial * sinf(around));
            triangles[2 * here] = (palpa_triangle){{here, ring_point(i, j + 1), opposite}};
            triangles[2 * here + 1] = (palpa_triangle){{here, opposite, ring_point(i + 1, j)}};
        }
    }
    return shape_of_points(points, COUNT_OF(points), triangles, COUNT_OF(triangles));
}

palpa_shape *solid_shape(const solid *solid)
{
    vec3 size = solid->size;
    switch (solid->kind) {
    case solid_sphere:
        return make_round(PALPA_SHAPE_SPHERE, size.x, 0);
    case solid_box:
        return make_box(2 * size.x, 2 * size.y, 2 * size.z);
    case solid_capsule:
        return make_round(PALPA_SHAPE_CAPSULE, size.x, 2 * size.y);
    case solid_prism:
        return prism_shape(size);
    case solid_ring:
        return ring_shape(size);
    case solid_hammer: {
        palpa_shape_part parts[] = {
            {make_round(PALPA_SHAPE_CYLINDER, size.x, 2 * size.y), pose_identity},
            {make_box(4 * size.z, 2 * size.z, 2 * size.z), {{0, size.y, 0}, quat_identity}}};
        return make_compound(parts, 2);
    }
    default:
        return make_round(PALPA_SHAPE_CYLINDER, size.x, 2 * size.y);
    }
}

solid random_solid(random_source *random, solid_kind kind, float scale)
{
    vec3 size;
    size.x = random_between(random, 0.005F, 0.045F);
    size.y = random_between(random, 0.015F, 0.09F);
    size.z = random_between(random, 0.005F, 0.045F);
    if (kind == solid_ring)
        size = vec3_make(0.004F + size.x / 3, 0.025F + size.y / 2, 0);
    if (kind == solid_hammer)
        size = vec3_make(0.004F + size.x / 3, 0.03F + size.y, 0.008F + size.z / 3);
    return (solid){kind, vec3_scale(size, scale), {vec3_zero, random_rotation(random)}};
}
