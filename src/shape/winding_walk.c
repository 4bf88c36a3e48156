#include "shape/winding_walk.h"

// It starts afresh after this many steps, so that no mistake can last.
static const int most_steps = 500;
// A walk goes no further than this share of the way to the rim, and the number is then within that
// many turns of where it started.
static const float farthest_share = 0.5F;
static const float sum_error = 0.02F;
// As shares of the mesh's size. On a face, the sum and the walk might each choose another side.
static const float least_face_distance = 1e-4F;
static const double offsets[3] = {1.37e-7, 2.91e-7, 0.73e-7};

typedef struct exact_vec3 {
    double x, y, z;
} exact_vec3;

static float size_of(const mesh *mesh)
{
    return vec3_max_abs(bounds_half_size(mesh->nodes[0].bounds));
}

// Moved off the grid of floats, so that a step runs through no edge of a tidy model.
static exact_vec3 nudged(vec3 point, double size)
{
    return (exact_vec3){point.x + offsets[0] * size, point.y + offsets[1] * size,
                        point.z + offsets[2] * size};
}

static exact_vec3 arm_to(vec3 point, exact_vec3 from)
{
    return (exact_vec3){point.x - from.x, point.y - from.y, point.z - from.z};
}

// Exactly opposite with `a` and `b` exchanged, so neighbours never both claim a step.
static double triple_product(exact_vec3 a, exact_vec3 b, exact_vec3 c)
{
    return (a.y * b.z - a.z * b.y) * c.x + (a.z * b.x - a.x * b.z) * c.y +
           (a.x * b.y - a.y * b.x) * c.z;
}

// 1 if the step enters through the triangle's front, -1 if it leaves, and 0 if it misses.
static int crossing_of(const mesh *mesh, uint32_t triangle, exact_vec3 from, exact_vec3 to)
{
    exact_vec3 before[3];
    exact_vec3 after[3];
    for (int i = 0; i < 3; i++) {
        before[i] = arm_to(mesh_corner(mesh, triangle, i), from);
        after[i] = arm_to(mesh_corner(mesh, triangle, i), to);
    }
    int crossing = (triple_product(after[0], after[1], after[2]) > 0) -
                   (triple_product(before[0], before[1], before[2]) > 0);
    const exact_vec3 step = {to.x - from.x, to.y - from.y, to.z - from.z};
    for (int i = 0; i < 3 && crossing; i++)
        if (triple_product(before[i], before[(i + 1) % 3], step) * crossing >= 0)
            return 0;
    return crossing;
}

static int count_crossings(const winding *winding, vec3 from, vec3 to)
{
    const mesh *mesh = winding->mesh;
    float size = size_of(mesh);
    palpa_bounds swept = bounds_grow(bounds_of_segment(from, to), least_face_distance * size);
    uint32_t waiting[mesh_deepest_tree + 1] = {0};
    int crossings = 0;
    for (uint32_t count = 1; count;) {
        const mesh_node *node = &mesh->nodes[waiting[--count]];
        if (!bounds_overlap(swept, node->bounds))
            continue;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            crossings += winding->facings[i].sign *
                         crossing_of(mesh, i, nudged(from, size), nudged(to, size));
        if (!node->count) {
            waiting[count++] = node->first;
            waiting[count++] = node->first + 1;
        }
    }
    return crossings;
}

float winding_walk_to(winding_walk *walk, vec3 point, float face_distance)
{
    const winding *winding = walk->winding;
    float drift = vec3_distance(point, walk->start);
    if (drift < farthest_share * walk->rim_distance && walk->step_count < most_steps) {
        walk->turns += (float)count_crossings(winding, walk->last, point);
        walk->last = point;
        walk->step_count++;
        float doubt = sum_error + farthest_share * drift / walk->rim_distance;
        if (fabsf(fabsf(walk->turns) - inside_winding) > doubt)
            return fabsf(walk->turns);
    }
    float turns = winding_at(winding, point);
    if (face_distance > least_face_distance * size_of(winding->mesh)) {
        float rim_distance = winding_rim_distance(winding, point);
        turns = isinf(rim_distance) ? roundf(turns) : turns;
        *walk = (winding_walk){winding, point, rim_distance, point, turns, 0};
    }
    return fabsf(turns);
}
