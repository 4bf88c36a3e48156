#include "material/seeding.h"

#include "material/winding.h"

// Where the lattice's first particle lies in its brick: in the middle, so that a box needs few
// bricks, and off the samples, so that a flat face does not pass through them.
static const float first_place = 4.25F;
static const float most_lattice_bricks = 2e6F;
enum {
    fewest_particles = 27
};

typedef struct seeder {
    piece *piece;
    const palpa_shape *shape;
    vec3 origin; // of the piece's frame, in the shape's
    particle model;
    uint32_t most_particles;
    brick *hint;
    particle *slivers; // cubes that are less than half inside
    uint32_t sliver_count, sliver_capacity;
    bool is_mesh;
    winding winding; // of a mesh
    float outward;   // -1 for a mesh that is inside out, and otherwise 1
    vec3 last_place; // that was measured
    float last_distance;
} seeder;

// In spacings.
static float distance_at(const seeder *seeder, vec3 place)
{
    float spacing = seeder->piece->spacing;
    return palpa_shape_nearest(seeder->shape, vec3_add_scaled(seeder->origin, place, spacing))
               .distance *
           seeder->outward / spacing;
}

// The same, or just a bound on it if it is certainly more than `near` from the surface. Distance
// changes no faster than place, so most points follow from the last that was measured.
static float distance_if_near(seeder *seeder, vec3 place, float near)
{
    const float rounding = 0.01F;
    float least = fabsf(seeder->last_distance) - vec3_distance(place, seeder->last_place);
    if (least > near + rounding && !seeder->is_mesh)
        return copysignf(least, seeder->last_distance);
    seeder->last_place = place;
    return seeder->last_distance = distance_at(seeder, place);
}

// Of a lattice point and its six neighbours together: unknown unless they agree.
static winding_answer winding_around(const seeder *seeder, vec3 place)
{
    winding_answer answer = winding_unknown;
    for (int i = 0; i < 7 && seeder->is_mesh; i++) {
        winding_answer own =
            winding_at(&seeder->winding, (int)place.x + (i == 1) - (i == 2),
                       (int)place.y + (i == 3) - (i == 4), (int)place.z + (i == 5) - (i == 6));
        if (i > 0 && own != answer)
            return winding_unknown;
        answer = own;
    }
    return answer;
}

// The share of a lattice point's cube that is inside, and the middle of that share.
static particle sample_cube(const seeder *seeder, vec3 place)
{
    particle found = seeder->model;
    vec3 sum = vec3_zero;
    found.mass = 0;
    for (int i = 0; i < 8; i++) {
        vec3 offset =
            vec3_make(i & 1 ? 0.25F : -0.25F, i & 2 ? 0.25F : -0.25F, i & 4 ? 0.25F : -0.25F);
        float share =
            float_clamp(0.5F - 2 * distance_at(seeder, vec3_add(place, offset)), 0, 1) / 8;
        found.mass += share;
        sum = vec3_add_scaled(sum, offset, share);
    }
    found.position = vec3_add_scaled(place, sum, 1 / float_max(found.mass, 1e-6F));
    return found;
}

// Adds a sliver's mass to the nearest particle, if there is one close by.
static bool top_up(const seeder *seeder, particle sliver)
{
    float spacing = seeder->piece->spacing;
    vec3 outward = palpa_shape_nearest(seeder->shape,
                                       vec3_add_scaled(seeder->origin, sliver.position, spacing))
                       .normal;
    brick *brick = piece_brick_at(
        seeder->piece, vec3_add_scaled(sliver.position, outward, -0.7F * seeder->outward));
    if (!brick)
        return false;
    vec3 place = vec3_sub(sliver.position, brick_corner(brick));
    particle *nearest = NULL;
    float least = 3;
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end;
         each++) {
        float squared = vec3_length_squared(vec3_sub(each->position, place));
        if (squared < least) {
            least = squared;
            nearest = each;
        }
    }
    if (nearest) {
        nearest->mass += sliver.mass;
        vec3 moved = vec3_lerp(nearest->position, place, sliver.mass / nearest->mass);
        nearest->position = vec3_min(vec3_max(moved, vec3_zero), vec3_make(7.99F, 7.99F, 7.99F));
    }
    return nearest != NULL;
}

static palpa_result add_particle(seeder *seeder, particle made, palpa_error *error)
{
    if (seeder->piece->particle_count == seeder->most_particles)
        return FAIL(
            error, PALPA_ERROR_ARGUMENT,
            "the lump needs more than the %u particles that there is room for: use a larger "
            "spacing than %g m",
            seeder->most_particles, (double)seeder->piece->spacing);
    return piece_add_particle(seeder->piece, made, &seeder->hint, error);
}

// A cube that is at least half inside gets a particle. The others top those up afterwards, so that
// the surface follows the shape and not the lattice's steps.
static palpa_result seed_point(seeder *seeder, vec3 place, bool is_deep, palpa_error *error)
{
    const float half_diagonal = 0.87F;
    const float negligible_mass = 0.004F;
    // Near a face that is buried in another shell, the distance is no guide.
    winding_answer wound = winding_around(seeder, place);
    float distance =
        is_deep || wound == winding_inside ? -1 : distance_if_near(seeder, place, half_diagonal);
    if (wound == winding_outside && distance < -half_diagonal)
        return PALPA_OK;
    if (distance > half_diagonal)
        return PALPA_OK;
    particle made = seeder->model;
    made.position = place;
    if (distance > -half_diagonal)
        made = sample_cube(seeder, place);
    if (made.mass >= 0.5F)
        return add_particle(seeder, made, error);
    if (made.mass < negligible_mass)
        return PALPA_OK;
    TRY(memory_reserve(seeder->piece->hooks, &seeder->slivers, &seeder->sliver_capacity,
                       seeder->sliver_count + 1, sizeof made, error));
    seeder->slivers[seeder->sliver_count++] = made;
    return PALPA_OK;
}

static palpa_result seed_brick(seeder *seeder, vec3 corner, palpa_error *error)
{
    const float half_diagonal = 7;
    const float offset = first_place - floorf(first_place);
    corner = vec3_add(corner, vec3_make(offset, offset, offset));
    float distance = distance_at(seeder, vec3_add(corner, vec3_make(3.5F, 3.5F, 3.5F)));
    winding_answer wound = winding_around(seeder, vec3_add(corner, vec3_make(4, 4, 4)));
    if (wound != winding_unknown && fabsf(distance) > half_diagonal)
        distance = wound == winding_inside ? -INFINITY : INFINITY;
    bool is_deep = distance < -half_diagonal;
    if (distance > half_diagonal)
        return PALPA_OK;
    for (int i = 0; i < brick_samples; i++)
        TRY(seed_point(
            seeder,
            vec3_add(corner, vec3_make((float)(i & 7), (float)(i >> 3 & 7), (float)(i >> 6))),
            is_deep, error));
    return PALPA_OK;
}

static palpa_result seed_lattice(seeder *seeder, vec3 bricks, palpa_error *error)
{
    for (int z = 0; z < (int)bricks.z; z++)
        for (int y = 0; y < (int)bricks.y; y++)
            for (int x = 0; x < (int)bricks.x; x++)
                TRY(seed_brick(seeder,
                               vec3_scale(vec3_make((float)x, (float)y, (float)z), brick_side),
                               error));
    return PALPA_OK;
}

// Negative for a mesh that is inside out.
static double signed_volume(const palpa_shape_desc *mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        vec3 arms[3];
        for (int j = 0; j < 3; j++)
            arms[j] = vec3_sub(mesh->points[mesh->triangles[i].corners[j]], mesh->points[0]);
        volume += vec3_dot(arms[0], vec3_cross(arms[1], arms[2])) / 6;
    }
    return volume;
}

static palpa_result seed(seeder *seeder, vec3 bricks, palpa_error *error)
{
    const piece *piece = seeder->piece;
    palpa_shape_desc desc;
    palpa_shape_describe(seeder->shape, &desc, sizeof desc);
    seeder->is_mesh = desc.kind == PALPA_SHAPE_MESH;
    seeder->outward = seeder->is_mesh && signed_volume(&desc) < 0 ? -1 : 1;
    float offset = (first_place - floorf(first_place)) * piece->spacing;
    if (seeder->is_mesh)
        TRY(winding_build(&seeder->winding, seeder->shape,
                          vec3_add(seeder->origin, vec3_make(offset, offset, offset)),
                          piece->spacing, piece->hooks, error));
    TRY(seed_lattice(seeder, bricks, error));
    if (piece->particle_count < fewest_particles)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the lump holds only %u particles, and needs %d: make it larger or thicker, or "
                    "use a smaller spacing than %g m",
                    piece->particle_count, fewest_particles, (double)piece->spacing);
    for (uint32_t i = 0; i < seeder->sliver_count; i++)
        if (!top_up(seeder, seeder->slivers[i]))
            TRY(add_particle(seeder, seeder->slivers[i], error));
    return PALPA_OK;
}

static vec3 rounded_up(vec3 v)
{
    const float rounding = 0.01F;
    return vec3_make(ceilf(v.x - rounding), ceilf(v.y - rounding), ceilf(v.z - rounding));
}

palpa_result seeding_fill(piece *piece, const palpa_lump_desc *desc, uint32_t most_particles,
                          palpa_error *error)
{
    const palpa_shape *shape = desc->shape;
    const palpa_color color = substance_color(&piece->substance, desc->color);
    const vec3 ones = {1, 1, 1};
    float spacing = piece->spacing;
    palpa_bounds bounds = palpa_shape_bounds(shape);
    vec3 counts = rounded_up(vec3_scale(bounds_half_size(bounds), 2 / spacing));
    vec3 bricks =
        rounded_up(vec3_scale(vec3_add_scaled(counts, ones, first_place), 1.0F / brick_side));
    float wanted = palpa_shape_volume(shape) / (spacing * spacing * spacing);
    if (wanted > (float)most_particles || bricks.x * bricks.y * bricks.z > most_lattice_bricks)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the lump spans %g by %g by %g spacings and needs about %.0f particles, with "
                    "room for %u: use a larger spacing than %g m",
                    (double)counts.x, (double)counts.y, (double)counts.z, (double)wanted,
                    most_particles, (double)spacing);
    vec3 middle = vec3_add_scaled(vec3_scale(counts, 0.5F), ones, first_place - 0.5F);
    seeder seeder = {.piece = piece,
                     .shape = shape,
                     .origin = vec3_add_scaled(bounds_centre(bounds), middle, -spacing),
                     .model = {.mass = 1,
                               .color = {color.red, color.green, color.blue},
                               .temperature = room_celsius},
                     .most_particles = most_particles};
    palpa_result result = seed(&seeder, bricks, error);
    memory_free(piece->hooks, seeder.winding.passages);
    memory_free(piece->hooks, seeder.slivers);
    TRY(result);
    piece->pose_before = piece->pose =
        pose_mul(piece->pose, pose_make(seeder.origin, quat_identity));
    if (piece->model->finish_seeding)
        piece->model->finish_seeding(piece, desc,
                                     bounds_around(vec3_sub(bounds_centre(bounds), seeder.origin),
                                                   bounds_half_size(bounds)));
    return PALPA_OK;
}
