#include "shape/winding.h"

#include "shape/shape.h"

// A dipole stands for its branch from this many of its radii away.
static const float rough_radii = 2;
static const float fine_radii = 5;
static const float doubtful_winding = 0.12F;
// A shell is tried at about this many triangles, to learn whether all of it is within another.
static const uint32_t shell_samples = 32;

typedef struct shell {
    double volume;
    uint32_t triangle_count, seen_count;
    bool is_inside_out;
} shell;

static dipole dipole_of(const winding *winding, uint32_t triangle)
{
    const mesh *mesh = winding->mesh;
    vec3 sum = vec3_add(vec3_add(mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1)),
                        mesh_corner(mesh, triangle, 2));
    vec3 area_vector = mesh_area_vector(mesh, triangle);
    return (dipole){vec3_scale(sum, 1.0F / 3),
                    vec3_scale(area_vector, (float)winding->facings[triangle].sign),
                    vec3_length(area_vector), 0, winding->facings[triangle].rim_edges != 0};
}

static void add_dipole(dipole *sum, dipole added)
{
    sum->area += added.area;
    sum->has_rim |= added.has_rim;
    sum->centre = vec3_lerp(sum->centre, added.centre, added.area / sum->area);
    sum->area_vector = vec3_add(sum->area_vector, added.area_vector);
}

// A node's children come after it.
static void sum_dipoles(const winding *winding)
{
    for (uint32_t index = winding->mesh->node_count; index-- > 0;) {
        const mesh_node *node = &winding->mesh->nodes[index];
        dipole sum = {0};
        for (uint32_t i = node->first; i < node->first + (node->count ? node->count : 2); i++)
            add_dipole(&sum, node->count ? dipole_of(winding, i) : winding->dipoles[i]);
        sum.radius = vec3_length(vec3_max(vec3_sub(node->bounds.upper, sum.centre),
                                          vec3_sub(sum.centre, node->bounds.lower)));
        winding->dipoles[index] = sum;
    }
}

// Van Oosterom and Strackee's formula. It is positive behind the triangle.
static float solid_angle(const mesh *mesh, uint32_t triangle, vec3 point)
{
    vec3 a = vec3_sub(mesh_corner(mesh, triangle, 0), point);
    vec3 b = vec3_sub(mesh_corner(mesh, triangle, 1), point);
    vec3 c = vec3_sub(mesh_corner(mesh, triangle, 2), point);
    vec3 lengths = {vec3_length(a), vec3_length(b), vec3_length(c)};
    float rise = vec3_dot(a, vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    float run = lengths.x * lengths.y * lengths.z + vec3_dot(a, b) * lengths.z +
                vec3_dot(b, c) * lengths.x + vec3_dot(c, a) * lengths.y;
    // Most are small, and the start of the series is much quicker than atan2f.
    const float small_slope = 0.2F;
    if (!(fabsf(rise) < small_slope * run))
        return 2 * atan2f(rise, run);
    float slope = rise / run;
    return 2 * slope * (1 - slope * slope * (1.0F / 3 - slope * slope / 5));
}

static float winding_by_dipoles(const winding *winding, vec3 point, float radii)
{
    uint32_t waiting[mesh_deepest_tree + 1] = {0};
    float angle = 0;
    for (uint32_t count = 1; count;) {
        uint32_t index = waiting[--count];
        const mesh_node *node = &winding->mesh->nodes[index];
        const dipole *whole = &winding->dipoles[index];
        vec3 arm = vec3_sub(whole->centre, point);
        float squared = vec3_length_squared(arm);
        if (squared > radii * radii * whole->radius * whole->radius) {
            angle += vec3_dot(arm, whole->area_vector) / (squared * sqrtf(squared));
        } else if (node->count) {
            for (uint32_t i = node->first; i < node->first + node->count; i++)
                angle += (float)winding->facings[i].sign * solid_angle(winding->mesh, i, point);
        } else {
            waiting[count++] = node->first;
            waiting[count++] = node->first + 1;
        }
    }
    return angle / (4 * half_turn_radians);
}

float winding_at(const winding *winding, vec3 point)
{
    float rough = winding_by_dipoles(winding, point, rough_radii);
    return fabsf(fabsf(rough) - inside_winding) < doubtful_winding
               ? winding_by_dipoles(winding, point, fine_radii)
               : rough;
}

static float rim_distance_of(const winding *winding, uint32_t triangle, vec3 point)
{
    float least = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        if (!(winding->facings[triangle].rim_edges >> corner & 1U))
            continue;
        vec3 from = mesh_corner(winding->mesh, triangle, corner);
        vec3 to = mesh_corner(winding->mesh, triangle, (corner + 1) % 3);
        least = float_min(
            least,
            vec3_distance(point, vec3_lerp(from, to, segment_nearest_share(from, to, point))));
    }
    return least;
}

float winding_rim_distance(const winding *winding, vec3 point)
{
    const mesh_node *nodes = winding->mesh->nodes;
    palpa_bounds spot = bounds_around(point, vec3_zero);
    uint32_t waiting[mesh_deepest_tree + 1] = {0};
    float least = INFINITY;
    for (uint32_t count = 1; count;) {
        uint32_t index = waiting[--count];
        const mesh_node *node = &nodes[index];
        if (!winding->dipoles[index].has_rim ||
            bounds_gap_squared(spot, node->bounds) > least * least)
            continue;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            least = float_min(least, rim_distance_of(winding, i, point));
        if (node->count)
            continue;
        bool second_is_nearer = bounds_gap_squared(spot, nodes[node->first + 1].bounds) <
                                bounds_gap_squared(spot, nodes[node->first].bounds);
        waiting[count++] = node->first + !second_is_nearer;
        waiting[count++] = node->first + second_is_nearer;
    }
    return least;
}

// Of the cone from a point to the triangle.
static double cone_volume(dipole triangle, vec3 apex)
{
    return vec3_dot(triangle.area_vector, vec3_sub(triangle.centre, apex)) / 3;
}

static void turn_whole_outward(const winding *winding)
{
    const mesh *mesh = winding->mesh;
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        volume += cone_volume(dipole_of(winding, i), bounds_centre(mesh->nodes[0].bounds));
    for (uint32_t i = 0; i < mesh->triangle_count && volume < 0; i++)
        winding->facings[i].sign = -winding->facings[i].sign;
}

// In front of a hollow's wall the number is 0. In front of a shell that is merely inside out, it
// is -1 wherever no other shell covers it.
static void turn_shells_outward(const winding *winding, shell *shells)
{
    const float step_of_size = 0.01F;
    const mesh *mesh = winding->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t own = winding->facings[i].shell;
        shells[own].volume += cone_volume(dipole_of(winding, i), mesh_corner(mesh, own, 0));
        shells[own].triangle_count++;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        shell *own = &shells[winding->facings[i].shell];
        if (own->volume >= 0 || own->triangle_count == 1 ||
            own->seen_count++ % (1 + own->triangle_count / shell_samples))
            continue;
        dipole face = dipole_of(winding, i);
        vec3 front =
            vec3_add_scaled(face.centre, face.area_vector, step_of_size / sqrtf(face.area));
        own->is_inside_out |= winding_at(winding, front) < -inside_winding;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        if (shells[winding->facings[i].shell].is_inside_out) {
            winding->facings[i].sign = -winding->facings[i].sign;
            winding->facings[i].rim_edges = winding->facings[i].loose_edges;
        }
}

palpa_result winding_build(winding *winding, const palpa_shape *shape, const palpa_hooks *hooks,
                           palpa_error *error)
{
    const mesh *mesh = winding->mesh = &shape->mesh;
    winding->facings = memory_allocate(hooks, mesh->triangle_count, sizeof(facing), error);
    winding->dipoles = memory_allocate(hooks, mesh->node_count, sizeof(dipole), error);
    if (!winding->facings || !winding->dipoles)
        return PALPA_ERROR_MEMORY;
    TRY(facing_find(mesh, winding->facings, hooks, error));
    shell *shells = memory_allocate(hooks, mesh->triangle_count, sizeof *shells, error);
    if (!shells)
        return PALPA_ERROR_MEMORY;
    turn_whole_outward(winding);
    sum_dipoles(winding);
    turn_shells_outward(winding, shells);
    sum_dipoles(winding);
    memory_free(hooks, shells);
    return PALPA_OK;
}

void winding_free(winding *winding, const palpa_hooks *hooks)
{
    memory_free(hooks, winding->facings);
    memory_free(hooks, winding->dipoles);
}
