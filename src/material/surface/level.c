#include "material/surface/level.h"

static const float wide_search_spacings = 8;

// Across a flat surface the level is close to a logistic curve, of this many spacings a unit.
static const float logistic_spacings = 0.72F;
static const float farthest_spacings = 1e6F;
static const float faintest_level = 0.02F;
static const float faintest_slope = 0.04F;

// The slope of a trilinear field in the first three lanes, and its value in the last. `corners`
// are in the order of a cube's bits.
static quad trilinear_slope(const float corners[8], vec3 share)
{
    quad lower = quad_load(corners);
    quad rise = quad_load(corners + 4) - lower;
    quad square = lower + rise * share.z;
    quad across = {1 - share.x, share.x, 1 - share.x, share.x};
    quad along = {1 - share.y, 1 - share.y, share.y, share.y};
    return (quad){quad_sum(square * along * (quad){-1, 1, -1, 1}),
                  quad_sum(square * across * (quad){-1, -1, 1, 1}), quad_sum(rise * across * along),
                  quad_sum(square * across * along)};
}

quad field_in_brick(const brick *brick, field field, vec3 place)
{
    place = vec3_min(place, vec3_make(7.999F, 7.999F, 7.999F));
    const int x = (int)place.x;
    const int y = (int)place.y;
    const int z = (int)place.z;
    float corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = brick_sample(brick, field, x + (i & 1), y + (i >> 1 & 1), z + (i >> 2));
    return trilinear_slope(corners, vec3_sub(place, vec3_make((float)x, (float)y, (float)z)));
}

quad field_at(const piece *piece, field field, vec3 point)
{
    vec3 place = vec3_scale(point, 1 / piece->spacing);
    if (vec3_max_abs(place) > farthest_spacings)
        return quad_all(0);
    const brick *brick = piece_brick_at(piece, place);
    return brick ? field_in_brick(brick, field, vec3_sub(place, brick_corner(brick))) : quad_all(0);
}

float level_run(const piece *piece, vec3 point, vec3 direction, float range)
{
    float last = field_at(piece, field_smooth, point)[3] - surface_level;
    for (int step = 0; (float)step * piece->spacing < range; step++) {
        point = vec3_add_scaled(point, direction, piece->spacing);
        float next = field_at(piece, field_smooth, point)[3] - surface_level;
        if ((next > 0) != (last > 0))
            return float_min(((float)step + last / (last - next)) * piece->spacing, range);
        last = next;
    }
    return range;
}

bool level_distance(const piece *piece, vec3 point, float *distance, vec3 *normal)
{
    quad found = field_at(piece, field_level, point);
    if (found[3] < faintest_level)
        return false;
    float level = float_min(found[3], 1 - faintest_level);
    *distance = logistic_spacings * piece->spacing * logf((1 - level) / level);
    vec3 downhill = {-found[0], -found[1], -found[2]};
    bool is_flat = level > surface_level && vec3_length(downhill) < faintest_slope;
    *normal = is_flat ? vec3_zero : vec3_direction(downhill, vec3_zero);
    return true;
}

// In the piece's frame. Null if none is within `range`.
// The square of a distance within which some vertex lies: one of the nearest patch's.
static float guess_nearest_squared(const piece *piece, vec3 point)
{
    palpa_bounds spot = bounds_around(point, vec3_zero);
    const patch *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const patch *patch = &piece->bricks.items[i]->patch;
        float squared = patch->vertex_count ? bounds_gap_squared(patch->bounds, spot) : INFINITY;
        if (squared < least) {
            least = squared;
            nearest = patch;
        }
    }
    least = INFINITY;
    for (uint32_t j = 0; nearest && j < nearest->vertex_count; j++)
        least =
            float_min(least, vec3_length_squared(vec3_sub(nearest->vertices[j].position, point)));
    return least;
}

static const palpa_vertex *find_nearest_vertex(const piece *piece, vec3 point, float range)
{
    palpa_bounds spot = bounds_around(point, vec3_zero);
    float least = range * range;
    // A wide search would otherwise look at most of the vertices.
    if (range > wide_search_spacings * piece->spacing)
        least = float_min(least, guess_nearest_squared(piece, point));
    const palpa_vertex *best = NULL;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        const patch *patch = &piece->bricks.items[i]->patch;
        if (!patch->vertex_count || bounds_gap_squared(patch->bounds, spot) > least)
            continue;
        for (uint32_t j = 0; j < patch->vertex_count; j++) {
            float squared = vec3_length_squared(vec3_sub(patch->vertices[j].position, point));
            if (squared <= least) {
                least = squared;
                best = &patch->vertices[j];
            }
        }
    }
    return best;
}

bool level_distance_afar(const piece *piece, vec3 point, float range, float *distance, vec3 *normal)
{
    const palpa_vertex *nearest = find_nearest_vertex(piece, point, range);
    if (!nearest)
        return false;
    vec3 away = vec3_sub(point, nearest->position);
    *distance = vec3_length(away);
    *normal = vec3_direction(away, nearest->normal);
    return true;
}

bool level_nearest(const piece *piece, vec3 point, float range, palpa_surface_point *nearest)
{
    point = pose_unapply(piece->pose, point);
    if (bounds_gap_squared(piece->bounds, bounds_around(point, vec3_zero)) > range * range)
        return false;
    bool is_inside = field_at(piece, field_level, point)[3] > surface_level;
    const palpa_vertex *best = find_nearest_vertex(piece, point, is_inside ? INFINITY : range);
    if (!best)
        return false;
    float distance = vec3_length(vec3_sub(best->position, point));
    *nearest = (palpa_surface_point){pose_apply(piece->pose, best->position),
                                     quat_rotate(piece->pose.rotation, best->normal),
                                     is_inside ? -distance : distance, 0};
    return true;
}
