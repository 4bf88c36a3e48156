#include "material/edit/seeding.h"

#include "shape/enclosure.h"

// Where the lattice's first particle lies in its brick: in the middle, so that a box needs few
// bricks, and off the samples, so that a flat face does not pass through them.
static const float first_place = 4.25F;
static const float most_lattice_bricks = 2e6F;
enum {
    fewest_particles = 27
};

typedef struct seeder {
    piece *piece;
    const palpa_lump_desc *desc;
    vec3 origin; // of the piece's frame, in the shape's
    particle model;
    uint32_t most_particles;
    brick *hint;
    particle *slivers; // cubes that are less than half inside
    uint32_t sliver_count, sliver_capacity;
    winding winding; // whose mesh is null unless the shape is one
    winding_walk walk;
    vec3 last_place; // that was measured
    float last_distance;
} seeder;

static vec3 point_at(const seeder *seeder, vec3 place)
{
    return vec3_add_scaled(seeder->origin, place, seeder->piece->spacing);
}

// In spacings, as `range` is. Beyond that range only its sign can be trusted.
static float distance_within(seeder *seeder, vec3 place, float range, vec3 *outward)
{
    float spacing = seeder->piece->spacing;
    vec3 point = point_at(seeder, place);
    if (seeder->winding.mesh)
        return enclosure_distance(&seeder->walk, point, range * spacing, outward) / spacing;
    palpa_surface_point nearest = palpa_shape_nearest(seeder->desc->shape, point);
    *outward = nearest.normal;
    return nearest.distance / spacing;
}

// The surface is at least this many spacings away. Negative inside.
static float distance_at(seeder *seeder, vec3 place)
{
    vec3 point = point_at(seeder, place);
    return (seeder->winding.mesh ? enclosure_clearance(&seeder->walk, point)
                                 : palpa_shape_nearest(seeder->desc->shape, point).distance) /
           seeder->piece->spacing;
}

// The same, or just a bound on it if it is certainly more than `near` from the surface. Distance
// changes no faster than place, so most points follow from the last that was measured.
static float distance_if_near(seeder *seeder, vec3 place, float near)
{
    const float rounding = 0.01F;
    float least = fabsf(seeder->last_distance) - vec3_distance(place, seeder->last_place);
    if (least > near + rounding)
        return copysignf(least, seeder->last_distance);
    seeder->last_place = place;
    return seeder->last_distance = distance_at(seeder, place);
}

// The share of a lattice point's cube that is inside, and the middle of that share.
static particle sample_cube(seeder *seeder, vec3 place)
{
    particle found = seeder->model;
    vec3 sum = vec3_zero;
    found.mass = 0;
    for (int i = 0; i < 8; i++) {
        vec3 offset =
            vec3_make(i & 1 ? 0.25F : -0.25F, i & 2 ? 0.25F : -0.25F, i & 4 ? 0.25F : -0.25F);
        vec3 outward;
        float distance = distance_within(seeder, vec3_add(place, offset), 0.25F, &outward);
        float share = float_clamp(0.5F - 2 * distance, 0, 1) / 8;
        found.mass += share;
        sum = vec3_add_scaled(sum, offset, share);
    }
    found.position = vec3_add_scaled(place, sum, 1 / float_max(found.mass, 1e-6F));
    return found;
}

// Adds a sliver's mass to the nearest particle, if there is one close by.
static bool top_up(seeder *seeder, particle sliver)
{
    vec3 outward;
    distance_within(seeder, sliver.position, 1, &outward);
    brick *brick = piece_brick_at(seeder->piece, vec3_add_scaled(sliver.position, outward, -0.7F));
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
    const palpa_lump_desc *desc = seeder->desc;
    if (desc->color_at) {
        palpa_color color = desc->color_at(desc->color_user, point_at(seeder, made.position));
        if (!color.red && !color.green && !color.blue && !color.alpha)
            color = substance_color(&seeder->piece->substance, desc->color);
        made.color[0] = color.red;
        made.color[1] = color.green;
        made.color[2] = color.blue;
    }
    return piece_add_particle(seeder->piece, made, &seeder->hint, error);
}

// A cube that is at least half inside gets a particle. The others top those up afterwards, so that
// the surface follows the shape and not the lattice's steps.
static palpa_result seed_point(seeder *seeder, vec3 place, bool is_deep, palpa_error *error)
{
    const float half_diagonal = 0.87F;
    const float negligible_mass = 0.004F;
    float distance = is_deep ? -1 : distance_if_near(seeder, place, half_diagonal);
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

static palpa_result seed(seeder *seeder, vec3 bricks, palpa_error *error)
{
    const piece *piece = seeder->piece;
    palpa_shape_desc desc;
    palpa_shape_describe(seeder->desc->shape, &desc, sizeof desc);
    seeder->walk.winding = &seeder->winding;
    if (desc.kind == PALPA_SHAPE_MESH)
        TRY(winding_build(&seeder->winding, seeder->desc->shape, piece->hooks, error));
    TRY(seed_lattice(seeder, bricks, error));
    if (seeder->winding.mesh && !piece->particle_count && !seeder->sliver_count)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the mesh encloses nothing: it is a sheet, or has more holes than surface. "
                    "Close it, or give it a thickness");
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
                     .desc = desc,
                     .origin = vec3_add_scaled(bounds_centre(bounds), middle, -spacing),
                     .model = {.mass = 1,
                               .color = {color.red, color.green, color.blue},
                               .temperature = room_celsius},
                     .most_particles = most_particles};
    palpa_result result = seed(&seeder, bricks, error);
    winding_free(&seeder.winding, piece->hooks);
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
